module.exports = require('../../../dist/index.cjs').ec.Signature;
