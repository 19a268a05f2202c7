const { p256 } = require('curvecraft');

import('./sign.js').then(({ signWith }) => console.log(JSON.stringify([signWith(p256)])));
