// Verifications built backwards from u·G + v·Q, to reach what chance never would.
import { expect, test } from 'vitest';
import { testIf } from '../support/applies.js';
import { concat, seeded, times, toBytes } from '../support/bytes.js';
import { describeCurves, describeEveryCurve } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { invert, mod, modelOf } from '../support/model.js';
import { unhedged } from '../support/unhedged.js';

function workbench(subject) {
  const { curve, ecdsa, orderBits } = subject;
  const model = modelOf(subject);
  const { n } = model;
  const [hash, hashBits] = ecdsa ? ['sha512', 512] : ['sm3', 256];
  const options = { hash, prehashed: true };
  const over = (a, b) => mod(a * invert(b, n), n);
  /** The digest that stands for e. */
  const digestOf = (e) => toBytes(e << BigInt(Math.max(0, hashBits - orderBits)), hashBits / 8);
  const item = (r, s, e, Q) => [model.join(r, s), digestOf(e), model.encode(Q)];

  return {
    model,
    options,
    over,
    digestOf,
    item,
    /** The arguments that make `verify` ask whether u·G + v·Q has this x. */
    claim(u, v, Q, x) {
      if (!ecdsa) return item(mod(v - u, n), u, mod(v - u - x, n), Q);
      const s = over(x, v);
      return item(x % n, s, mod(u * s, n), Q);
    },
    /** Asserts one answer for all `items`: alone, prepared, and among honest items in a batch. */
    expectAll(items, answer) {
      const expected = items.map(() => answer);
      expect(items.length).toBeGreaterThan(0);
      expect(items.map((one) => curve.verify(...one, options))).toEqual(expected);

      const tables = new Map(items.map(([, , key]) => [`${key}`, key]));
      for (const [name, key] of tables) tables.set(name, curve.prepare(key));
      const prepared = items.map(([signature, e, key]) =>
        tables.get(`${key}`).verify(signature, e, options),
      );
      expect(prepared).toEqual(expected);

      const secretKey = model.scalar(n / 3n);
      const honest = [
        unhedged(curve).sign(digestOf(7n), secretKey, options),
        digestOf(7n),
        curve.getPublicKey(secretKey),
      ];
      const padding = times(Math.max(1, 8 - items.length), () => honest);
      expect(curve.verifyEach([...items, ...padding], options)).toEqual([
        ...expected,
        ...padding.map(() => true),
      ]);
    },
  };
}

// A digest of 512 bits can stand for any u only while the order is no longer.
describeCurves(
  ({ orderBits }) => orderBits <= 512,
  (subject) => {
    const { model, claim, expectAll } = workbench(subject);
    const { n, timesG } = model;
    const random = seeded('claims');
    const holds = ([u, v, d]) => claim(mod(u, n), mod(v, n), timesG(d), timesG(u + v * d).x);

    test('the key is ±G or 2·G, so that the two sums meet on the way', () => {
      const k = random.scalar(n);
      const far = 1n << BigInt(subject.orderBits - 9);
      const triples = [
        ...[
          [1n, 2n, 1n],
          [-1n, -2n, 1n],
          [k, k + 1n, 1n],
          [k, k ^ far, 1n],
          [k, 1n - k, 1n],
          [k, k + 1n, -1n],
          [k, k ^ far, -1n],
          [far + 5n, far + 3n, -1n],
          [2n, 1n, 2n],
          [2n * far, far, 2n],
          [2n * k, k, 2n],
        ],
        // SM2 has no signature with u = v.
        ...(subject.ecdsa ? [1n, 3n, -1n, far, k].map((u) => [u, u, 1n]) : []),
      ];
      expectAll(triples.map(holds), true);
    });
  },
);

describeCurves(['sm2'], (subject) => {
  const { model, over, claim, expectAll } = workbench(subject);
  const [u, v] = [2n, 3n].map((parts) => model.n / parts + 99n);

  test('u·G = v·Q doubles, and u·G = −v·Q is false', () => {
    const Q = model.timesG(over(u, v));
    const { x } = model.timesG(2n * u);
    expectAll([claim(u, v, Q, x)], true);
    expectAll(
      [0n, x].map((claimed) => claim(u, v, model.negate(Q), claimed)),
      false,
    );
  });
});

describeCurves(
  ({ ecdsa }) => ecdsa,
  (subject) => {
    const { curve, recovers } = subject;
    const { model, options, over, digestOf, item, expectAll } = workbench(subject);
    const { n, timesG } = model;
    const random = seeded('crafted');
    const k = random.scalar(n);
    const r = timesG(k).x % n;
    const e = random.scalar(n) & ((1n << 512n) - 1n);
    /** The signature (r, s) of `digest` with the nonce k, under the key that makes it right. */
    const withS = (s, digest = e) => item(r, s, digest, timesG(over(s * k - digest, r)));

    test('u·G = v·Q doubles, and u·G = −v·Q is false', () => {
      const s = over(2n * e, k);
      expectAll([withS(s)], true);
      expectAll([item(r, s, e, timesG(over(-e, r)))], false);
    });

    test('u or v is 0, ±1 or 2', () => {
      const zero = [0n, ...(subject.orderBits <= 512 ? [n] : [])].map((digest) =>
        withS(12345n, digest),
      );
      const small = [e, n - e, over(e, 2n), r, n - r, over(r, 2n)].map((s) => withS(s));
      expectAll([...zero, ...small], true);
    });

    test('the low s ends at (n − 1)/2', () => {
      const verify = (s, lowS) => curve.verify(...withS(s), { ...options, lowS });
      expect([1n, n / 2n, n / 2n + 1n, n - 1n].map((s) => verify(s, true))).toEqual([
        true,
        true,
        false,
        false,
      ]);
      expect([n / 2n + 1n, n - 1n].map((s) => verify(s, false))).toEqual([true, true]);
    });

    testIf(recovers)('recovery refuses a signature whose key would be infinity', () => {
      const signature = concat([model.yBit(timesG(k))], model.join(r, over(e, k)));
      expectError(
        () => curve.recoverPublicKey(signature, digestOf(e), options),
        'INVALID_SIGNATURE',
      );
    });
  },
);

describeEveryCurve((subject) => {
  const { curve, ecdsa, recovers, cofactor } = subject;
  const { model, options, digestOf, item, claim, expectAll } = workbench(subject);
  const { n, fieldSize } = model;

  /** The first point of the group whose x is met, going from `start` by `step`. */
  function pointFrom(start, step) {
    for (let x = start; ; x += step) {
      const key = concat([2], model.coordinate(x));
      if (curve.isValidPublicKey(key)) return model.decode(curve.convertPublicKey(key));
    }
  }

  /** A claim that the point R, which is the sum, has this x. */
  function claimAbout(R, x) {
    if (ecdsa) return item(x % n, x % n, 0n, R);
    return claim(2n, 1n, model.add(R, model.timesG(-2n)), x);
  }

  test('x is compared modulo n, right up to the size of the field', () => {
    const multiples = times(cofactor, (j) => BigInt(j + 1) * n).filter((x) => x < fieldSize);
    const points = [
      pointFrom(fieldSize - 1n, -1n),
      ...[0n, ...multiples].map((x) => pointFrom(x + 1n, 1n)),
    ];
    expectAll(
      points.map((R) => claimAbout(R, R.x)),
      true,
    );
    if (!recovers) return;
    for (const R of points) {
      const [signature, , key] = claimAbout(R, R.x);
      const recovered = concat([model.yBit(R) + (R.x >= n ? 2 : 0)], signature);
      const verify = (bytes) =>
        curve.verify(bytes, digestOf(0n), key, { ...options, format: 'recovered' });
      expect(curve.recoverPublicKey(recovered, digestOf(0n), options)).toEqual(key);
      expect(verify(recovered)).toBe(true);
      expect(verify(concat([recovered[0] ^ 2], signature))).toBe(false);
    }
  });

  testIf(cofactor === 1 && model.lift(0n))('a sum whose x is 0 matches no other r', () => {
    expectAll([claimAbout(model.lift(0n), n - 5n)], false);
  });

  test('an r + j·n past the field does not wrap around into it', () => {
    const R = pointFrom(1n, 1n);
    const words = 1n << BigInt(64 * Math.ceil(subject.fieldBits / 64));
    const wrapped = [R.x + fieldSize, R.x + words, R.x ^ (curve.params.poly ?? 1n << 100n)];
    expectAll(
      wrapped.map((x) => claimAbout(R, x)),
      false,
    );
  });
});
