// Scalars at which a recoding carries, or a multiplication meets equal or opposite points.
import { expect, test } from 'vitest';
import { testIf } from '../support/applies.js';
import { seeded, times, toHex } from '../support/bytes.js';
import { describeEveryCurve } from '../support/curves.js';
import { invert, mod, modelOf } from '../support/model.js';

describeEveryCurve((subject) => {
  const { curve, ecdsa, orderBits, cofactor } = subject;
  const model = modelOf(subject);
  const { n, G } = model;
  const isKey = (k) => k > 0n && k < (ecdsa ? n : n - 1n);
  const xOf = (point) => toHex(model.coordinate(point.x));

  /** [k, k·point] for every key k within 64 of 0 and of n, by repeated addition. */
  function multiplesNearZero(point) {
    let sum = null;
    const pairs = times(64).flatMap((i) => {
      sum = model.add(sum, point);
      return [
        [BigInt(i + 1), sum],
        [n - BigInt(i + 1), model.negate(sum)],
      ];
    });
    return pairs.filter(([k]) => isKey(k));
  }

  /** Checks [k, k·point] pairs through ECDH, one by one and in the lanes of a batch. */
  function expectProducts(point, pairs, options) {
    const items = pairs.map(([k]) => [model.scalar(k), model.encode(point)]);
    const expected = pairs.map(([, product]) => xOf(product));
    expect(items.map((item) => toHex(curve.ecdh(...item, options)))).toEqual(expected);
    expect(curve.ecdhEach(items, options).map(toHex)).toEqual(expected);
  }

  test('every scalar within 64 of 0 and of n', () => {
    const pairs = multiplesNearZero(G);
    expect(pairs.map(([k]) => toHex(curve.getPublicKey(model.scalar(k))))).toEqual(
      pairs.map(([, product]) => toHex(model.encode(product))),
    );
    expectProducts(G, pairs);
  });

  /** The generator's tables and the variable-base method share no table, so each checks the other. */
  function expectBothMethodsAgree(scalars) {
    const items = scalars.map((k) => [model.scalar(k), model.encode(G)]);
    expect(scalars.map((k) => xOf(model.timesG(k)))).toEqual(curve.ecdhEach(items).map(toHex));
  }

  const top = BigInt(orderBits);

  test('runs of ones and zeros, and fractions of n', () => {
    const powers = [31n, 64n, top / 2n, top - 8n, top - 2n, top - 1n].map((bit) => 1n << bit);
    const fractions = [2n, 3n, 4n].flatMap((parts) => [n / parts, n / parts + 1n]);
    const scalars = [...powers.flatMap((k) => [k, k - 1n, n - k]), ...fractions].filter(isKey);
    const d = seeded('patterns').scalar(n);
    expectProducts(
      model.timesG(d),
      scalars.map((k) => [k, model.timesG(k * d)]),
    );
    expectBothMethodsAgree(scalars);
  });

  test.for([5n, 6n, 7n])(
    'each digit of %i bits in every window, which reads a whole table',
    (w) => {
      const everyWindow = ((1n << (w * top)) - 1n) / ((1n << w) - 1n);
      const repeated = (digit) => BigInt.asUintN(orderBits - 1, digit * everyWindow) | 1n;
      expectBothMethodsAgree(times(2 ** Number(w - 1n), (i) => repeated(BigInt(i + 1))));
    },
  );

  // A table of signed digits meets equal points at its last addition if k ≡ 2·digit·2^i.
  test('scalars that wrap around n at the last addition of a table', () => {
    const wrapped = times(8).flatMap((i) => [1n, 3n].map((d) => (d << (top - 2n + BigInt(i))) % n));
    expectBothMethodsAgree(wrapped.flatMap((k) => [k, n - k]));
  });

  testIf(cofactor > 1)('cofactor ECDH where h·k is near 0 or n', () => {
    const h = BigInt(cofactor);
    const pairs = [1n, 2n, 3n, n - 2n, n - 1n].map((k) => [
      mod(k * invert(h, n), n),
      model.timesG(k),
    ]);
    expectProducts(G, pairs, { cofactor: true });
  });
});
