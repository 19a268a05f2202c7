// For tests that compare the bytes of signatures. `curve/hedging.all.test.js` covers the default.

/** `options` with `extraEntropy: false`, unless they say otherwise. No getter of theirs is read. */
const withoutHedge = (options = {}) =>
  Object.defineProperties({ extraEntropy: false }, Object.getOwnPropertyDescriptors(options));

/** The calls of a curve or a scheme that sign, where they do not hedge by default. */
export function unhedged(curve) {
  if (curve.name.startsWith('ed')) return curve;
  return {
    sign: (message, key, options) => curve.sign(message, key, withoutHedge(options)),
    signAsync: (message, key, options) => curve.signAsync(message, key, withoutHedge(options)),
    signEach: (items, options) => curve.signEach(items, withoutHedge(options)),
    signEachAsync: (items, options) => curve.signEachAsync(items, withoutHedge(options)),
  };
}
