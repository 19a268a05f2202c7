// Curves as a textbook writes them: affine points over BigInt. Slow, and shares nothing with the
// core. A point is { x, y }, or null at infinity.
import { bitLength, concat, toBigInt, toBytes } from './bytes.js';

export const mod = (a, m) => ((a % m) + m) % m;

/** 1/a modulo m, by Euclid. */
export function invert(a, m) {
  let [r, nextR, t, nextT] = [m, mod(a, m), 0n, 1n];
  while (nextR !== 0n) {
    const quotient = r / nextR;
    [r, nextR, t, nextT] = [nextR, r - quotient * nextR, nextT, t - quotient * nextT];
  }
  return mod(t, m);
}

/** base^exponent in any monoid. */
function power(times, one, base, exponent) {
  let result = one;
  for (const bit of exponent.toString(2)) {
    result = times(result, result);
    if (bit === '1') result = times(result, base);
  }
  return result;
}

function primeCurve({ p, a, b }) {
  const isSquare = (x) => power((u, v) => (u * v) % p, 1n, x, (p - 1n) / 2n) !== p - 1n;

  /** Cipolla's square root. */
  function squareRoot(x) {
    let t = 0n;
    while (isSquare(mod(t * t - x, p))) t++;
    const w = mod(t * t - x, p);
    const times = ([u, v], [c, d]) => [(u * c + v * d * w) % p, (u * d + v * c) % p];
    return power(times, [1n, 0n], [t, 1n], (p + 1n) / 2n)[0];
  }

  return {
    fieldSize: p,
    negate: ({ x, y }) => ({ x, y: mod(-y, p) }),
    yBit: ({ y }) => Number(y & 1n),
    /** A point with this x, or undefined. */
    lift(x) {
      const square = mod(x ** 3n + a * x + b, p);
      return isSquare(square) ? { x, y: squareRoot(square) } : undefined;
    },
    chord(P, Q) {
      const [rise, run] = P.x === Q.x ? [3n * P.x ** 2n + a, 2n * P.y] : [Q.y - P.y, Q.x - P.x];
      const slope = mod(rise * invert(run, p), p);
      const x = mod(slope ** 2n - P.x - Q.x, p);
      return { x, y: mod(slope * (P.x - x) - P.y, p) };
    },
  };
}

function binaryCurve({ poly, a, b }) {
  const m = bitLength(poly) - 1;
  const fieldSize = 1n << BigInt(m);
  const exponents = [...poly.toString(2)].flatMap((bit, i) => (bit === '1' ? [BigInt(m - i)] : []));

  function reduce(wide) {
    let rest = wide;
    while (rest >= fieldSize) {
      const high = rest >> BigInt(m);
      for (const exponent of exponents) rest ^= high << exponent;
    }
    return rest;
  }

  function mul(u, v) {
    let product = 0n;
    for (const bit of v.toString(2)) product = (product << 1n) ^ (bit === '1' ? u : 0n);
    return reduce(product);
  }

  // Binary digits read in base 4 are the same digits spread apart.
  const square = (u) => reduce(BigInt(`0b${[...u.toString(2)].join('0')}`));

  /** u/v, by the binary Euclidean algorithm. */
  function div(u, v) {
    let [f, g, quotient, other] = [v, poly, u, 0n];
    while (f !== 1n) {
      if (f & 1n) {
        if (f < g) [f, g, quotient, other] = [g, f, other, quotient];
        f ^= g;
        quotient ^= other;
      }
      f >>= 1n;
      quotient = (quotient & 1n ? quotient ^ poly : quotient) >> 1n;
    }
    return quotient;
  }

  function squareRoot(u) {
    let root = u;
    for (let i = 1; i < m; i++) root = square(root);
    return root;
  }

  /** A z with z² + z = c, by the half-trace, or undefined. */
  function solveQuadratic(c) {
    let z = c;
    for (let i = 1; i < m; i += 2) z = square(square(z)) ^ c;
    return (square(z) ^ z) === c ? z : undefined;
  }

  return {
    fieldSize,
    squareRoot,
    negate: ({ x, y }) => ({ x, y: x ^ y }),
    yBit: ({ x, y }) => (x === 0n ? 0 : Number(div(y, x) & 1n)),
    lift(x) {
      if (x === 0n) return { x, y: squareRoot(b) };
      const z = solveQuadratic(x ^ a ^ div(b, square(x)));
      return z === undefined ? undefined : { x, y: mul(x, z) };
    },
    chord(P, Q) {
      const slope = P.x === Q.x ? P.x ^ div(P.y, P.x) : div(P.y ^ Q.y, P.x ^ Q.x);
      const x = square(slope) ^ slope ^ P.x ^ Q.x ^ a;
      return { x, y: mul(slope, P.x ^ x) ^ x ^ P.y };
    },
  };
}

/** The model of a curve under test. `oracles.test.js` checks its `params` against OpenSSL's. */
export function modelOf({ curve, binary, fieldBytes, orderBytes }) {
  const { gx, gy, n } = curve.params;
  const law = binary ? binaryCurve(curve.params) : primeCurve(curve.params);
  const coordinate = (value) => toBytes(value, fieldBytes);
  const scalar = (value) => toBytes(value, orderBytes);
  const decode = (key) => ({
    x: toBigInt(key.subarray(1, 1 + fieldBytes)),
    y: toBigInt(key.subarray(1 + fieldBytes)),
  });

  function add(P, Q) {
    if (P === null || Q === null) return P ?? Q;
    return P.x === Q.x && law.negate(P).y === Q.y ? null : law.chord(P, Q);
  }

  return {
    ...law,
    n,
    G: { x: gx, y: gy },
    add,
    multiply: (k, P) => power(add, null, P, k),
    coordinate,
    scalar,
    decode,
    encode: ({ x, y }) => concat([4], coordinate(x), coordinate(y)),
    compress: (P) => concat([2 + law.yBit(P)], coordinate(P.x)),
    hybrid: (P) => concat([6 + law.yBit(P)], coordinate(P.x), coordinate(P.y)),
    join: (r, s) => concat(scalar(r), scalar(s)),
    split: (compact) =>
      [compact.subarray(0, orderBytes), compact.subarray(orderBytes)].map(toBigInt),
    /** k·G by the package, where the model would be slow. Other tests check that operation. */
    timesG(k) {
      const reduced = mod(k, n);
      if (reduced === n - 1n) return law.negate({ x: gx, y: gy });
      return reduced === 0n ? null : decode(curve.getPublicKey(scalar(reduced)));
    },
  };
}
