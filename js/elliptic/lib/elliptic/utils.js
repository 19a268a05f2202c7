module.exports = require('../../dist/index.cjs').utils;
