const { p256 } = require('curvecraft/p256');

import('./batches.js').then(async ({ signEach }) =>
  console.log(JSON.stringify(await signEach(p256))),
);
