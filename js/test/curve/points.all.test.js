// Public keys: each encoding, and each way of being no key.
import { expect, test } from 'vitest';
import { testIf } from '../support/applies.js';
import { concat, flipBit, times, toHex } from '../support/bytes.js';
import { describeCurves, describeEveryCurve } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { signers } from '../support/fixtures.js';
import { modelOf } from '../support/model.js';

/** Asserts that every call which takes a public key refuses each of `keys`. */
function expectRefused(subject, keys, cause) {
  const { curve } = subject;
  const [{ secretKey, message, signature }] = signers(subject, 1);
  expect(keys.length).toBeGreaterThan(0);
  for (const key of keys) {
    expect(curve.isValidPublicKey(key), toHex(key)).toBe(false);
    for (const call of [
      () => curve.ecdh(secretKey, key),
      () => curve.ecdh(secretKey, key, { cofactor: true }),
      () => curve.verify(signature, message, key),
      () => curve.verify(new Uint8Array(3), message, key),
      () => curve.convertPublicKey(key),
      () => curve.prepare(key),
    ]) {
      expectError(call, 'INVALID_PUBLIC_KEY', cause);
    }
  }
  expect(curve.ecdhEach(keys.map((key) => [secretKey, key]))).toEqual(keys.map(() => null));
  expect(curve.verifyEach(keys.map((key) => [signature, message, key]))).not.toContain(true);
}

/** The first x from `start` up that `wanted` keeps. */
function firstX(start, wanted) {
  let x = start;
  while (!wanted(x)) x++;
  return x;
}

const everyEncoding = (model, point) => [
  model.encode(point),
  model.compress(point),
  model.hybrid(point),
];

describeEveryCurve((subject) => {
  const { curve, binary, fieldBytes, fieldBits } = subject;
  const model = modelOf(subject);
  const all = signers(subject, 3);
  const good = all[0].publicKey;
  const Q = model.decode(good);

  test('takes and converts the three encodings, for both y', () => {
    for (const { publicKey, message, signature } of all) {
      const point = model.decode(publicKey);
      for (const P of [point, model.negate(point)]) {
        for (const key of everyEncoding(model, P)) {
          expect(curve.isValidPublicKey(key)).toBe(true);
          expect(curve.convertPublicKey(key)).toEqual(model.encode(P));
          expect(curve.convertPublicKey(key, { compressed: true })).toEqual(model.compress(P));
          expect(curve.verify(signature, message, key)).toBe(P === point);
        }
      }
    }
  });

  test('refuses a hybrid point whose prefix contradicts y', () => {
    const keys = [Q, model.negate(Q)].map((point) => flipBit(model.hybrid(point), 0));
    expectRefused(subject, keys);
  });

  test('refuses a wrong length or prefix', () => {
    const compressed = model.compress(Q);
    const withPrefixes = (key, prefixes) =>
      prefixes.map((prefix) => concat([prefix], key.subarray(1)));
    expectRefused(subject, [
      new Uint8Array(0),
      new Uint8Array(100_000).fill(4),
      ...[good, compressed].flatMap((key) => [
        key.subarray(1),
        key.subarray(0, -1),
        concat(key, [0]),
      ]),
      ...withPrefixes(good, [0, 1, 2, 3, 5, 8, 0x84]),
      ...withPrefixes(compressed, [0, 1, 4, 5, 6, 7, 0x82]),
    ]);
  });

  test('refuses an x without its leading zeros', () => {
    const keyAt = (x) => concat([2], model.coordinate(x));
    const key = keyAt(firstX(1n, (x) => curve.isValidPublicKey(keyAt(x))));
    expectRefused(subject, [concat([2], key.subarray(2))]);
  });

  test('refuses infinity', () => {
    expectRefused(subject, [Uint8Array.of(0)], /infinity/);
    expectRefused(subject, [model.encode({ x: 0n, y: 0n }), new Uint8Array(good.length)]);
  });

  test('refuses a point off the curve', () => {
    const onTwist = concat([2], model.coordinate(firstX(1n, (x) => !model.lift(x))));
    const swapped = model.encode({ x: Q.y, y: Q.x });
    expectRefused(subject, [flipBit(good, 8 * good.length - 8), swapped, onTwist], /curve/);
    const bits = times(good.length - 1, (i) => 8 * (i + 1) + (i % 8));
    expect(bits.filter((bit) => curve.isValidPublicKey(flipBit(good, bit)))).toEqual([]);
  });

  testIf(!binary)('refuses a coordinate that is right only once reduced', () => {
    const p = model.fieldSize;
    const small = model.lift(firstX(0n, model.lift));
    expect(curve.convertPublicKey(model.compress(small))).toEqual(model.encode(small));
    // Where p leaves room in its bytes, one of the first few multiples has a y that p can be added to.
    const roomy = times(16, (k) => model.timesG(BigInt(k + 1))).filter(
      ({ y }) => y + p < 1n << BigInt(8 * fieldBytes),
    );
    const points = [
      { ...small, x: small.x + p },
      ...roomy.slice(0, 1).map(({ x, y }) => ({ x, y: y + p })),
    ];
    expectRefused(
      subject,
      [...points.map(model.encode), model.compress(points[0])],
      /reduced|field|range/,
    );
  });

  testIf(binary)('refuses bits above the degree of the field', () => {
    const { poly } = curve.params;
    const excess = [
      poly,
      ...times(8 * fieldBytes - fieldBits, (i) => model.fieldSize << BigInt(i)),
    ];
    const prefix = model.compress(Q).subarray(0, 1);
    const keys = excess.flatMap((bits) => [
      model.encode({ x: Q.x ^ bits, y: Q.y }),
      model.encode({ x: Q.x, y: Q.y ^ bits }),
      concat(prefix, model.coordinate(Q.x ^ bits)),
    ]);
    expectRefused(subject, keys, /reduced|field|range/);
  });
});

describeCurves(
  ({ binary }) => binary,
  (subject) => {
    test('refuses the points of order 2 and 4, and their sums with good points', () => {
      const model = modelOf(subject);
      const two = model.lift(0n);
      expect(model.add(two, two)).toBeNull();
      const torsion = [two];
      if (subject.cofactor === 4) {
        // Doubling sends x to x² + b/x², which is 0 at the fourth root of b.
        const four = model.lift(model.squareRoot(model.squareRoot(subject.curve.params.b)));
        expect(model.add(four, four)).toEqual(two);
        torsion.push(four, model.negate(four));
      }
      const good = [null, ...signers(subject, 4).map(({ publicKey }) => model.decode(publicKey))];
      const points = torsion.flatMap((T) => good.map((P) => model.add(P, T)));
      const keys = points.flatMap((point) => everyEncoding(model, point));
      expectRefused(subject, keys, /subgroup|order/);
      expectRefused(subject, [concat([3], model.coordinate(0n))]);
    });
  },
);
