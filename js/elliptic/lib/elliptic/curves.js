module.exports = require('../../dist/index.cjs').curves;
