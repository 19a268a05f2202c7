// The calls of a group that take secrets, for the timing and wiping checks. Their names are
// those of `checks/constant-time/src/group.rs`.

/**
 * The calls on the group of `curve`, if it has one. Each of `keys` gives a scalar and a point, anew
 * after each `refresh`. It uses nothing from outside, so that its source can go to another thread.
 */
export function groupCalls({ groupOf, oprfOf }, curve, keys) {
  if (curve.constantTime === false || /^(schnorr|x\d+)$/.test(curve.name)) {
    return { calls: {}, refresh() {} };
  }
  const group = curve.scalars ? curve : groupOf(curve);
  const [form, dst] = [curve.params && { compressed: true }, 'a tag'];
  const [key] = keys;
  let [scalars, points, k, point, whole] = [];
  function refresh() {
    scalars = keys.map((each) => group.scalars.reduce(each));
    points = scalars.map((each) => group.multiplyBase(each, form));
    [k, point, whole] = [scalars[0], points[0], group.multiplyBase(scalars[0])];
  }
  refresh();
  const calls = {
    multiplyBase: () => group.multiplyBase(k, form),
    multiply: () => group.multiply(whole, k, form),
    sum: () => group.sum(points, scalars, form),
    add: () => group.add(point, whole, form),
    subtract: () => group.subtract(point, whole, form),
    negate: () => group.negate(point, form),
    'scalars.add': () => group.scalars.add(k, k),
    'scalars.subtract': () => group.scalars.subtract(k, k),
    'scalars.multiply': () => group.scalars.multiply(k, k),
    'scalars.invert': () => group.scalars.invert(k),
    'scalars.reduce': () => group.scalars.reduce(key),
  };
  if (/^(p256|p384|p521|secp256k1|ed\d+|ristretto255)$/.test(curve.name)) {
    calls.hashToCurve = () => group.hashToCurve(key, { dst, ...form });
    calls.hashToScalar = () => group.hashToScalar(key, { dst });
    if (curve !== group) calls.encodeToCurve = () => group.encodeToCurve(key, { dst });
  }
  if (/^(p256|p384|p521|ristretto255)$/.test(curve.name)) {
    const [oprf, poprf] = [oprfOf(group, 'oprf'), oprfOf(group, 'poprf')];
    const blinded = keys.map(() => group.hashToCurve(dst, { dst, ...form }));
    Object.assign(calls, {
      'oprf.deriveKeyPair': () => oprf.deriveKeyPair(key, dst),
      'oprf.blind': () => oprf.blind(key),
      'oprf.blindEvaluate': () => oprf.blindEvaluate(blinded, k),
      'oprf.finalize': () => oprf.finalize([{ input: key, blind: k, evaluated: point }]),
      'poprf.evaluate': () => poprf.evaluate(key, k, { info: dst }),
    });
  }
  return { calls, refresh };
}
