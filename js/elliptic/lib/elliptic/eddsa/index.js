module.exports = require('../../../dist/index.cjs').eddsa;
