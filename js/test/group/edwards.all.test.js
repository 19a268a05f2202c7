// The groups on Edwards curves against @noble/curves, and the encodings that they refuse.
import { expect, test } from 'vitest';
import { littleEndian, NON_CANONICAL, P, TORSION } from '../schemes/edwards.js';
import { concat, seeded, times, toBigInt, toBytes } from '../support/bytes.js';
import { expectError } from '../support/errors.js';
import { describeGroups, EDWARDS } from './peers.js';

const reasonFor = (group, bytes) =>
  expectError(() => group.negate(bytes), 'INVALID_PUBLIC_KEY', /^p is not valid/).reason;

describeGroups(EDWARDS, ({ name, n, group, Point, scalar }) => {
  const random = seeded(`group ${name}`);
  const point = (k) => Point.BASE.multiplyUnsafe(((k % n) + n) % n).toBytes();
  const [a, b] = times(2, () => random.scalar(n));
  const { length } = scalar(0n);

  test('multiples', () => {
    for (const k of [0n, 1n, 2n, 16n, n - 1n, a]) {
      expect(group.multiplyBase(scalar(k))).toEqual(point(k));
      expect(group.multiply(point(b), scalar(k))).toEqual(point(k * b));
      expect(group.multiply(point(0n), scalar(k))).toEqual(point(0n));
    }
  });

  test('the law, on points that meet', () => {
    for (const i of [0n, 1n, a]) {
      expect(group.negate(point(i))).toEqual(point(-i));
      for (const j of [0n, i, -i, b]) {
        expect(group.add(point(i), point(j))).toEqual(point(i + j));
        expect(group.subtract(point(i), point(j))).toEqual(point(i - j));
      }
    }
  });

  test.for(['sum', 'sumVartime'])('%s, alone, in lanes, by buckets and in pieces', (call) => {
    const multiples = [a, -a, 0n, b, 1n, 2n * a].map((d) => [d, point(d)]);
    for (const count of [0, 1, 2, 11, 200, 520]) {
      const terms = times(count, (i) => [...multiples[i % 6], i % 7 === 6 ? 0n : random.scalar(n)]);
      const total = terms.reduce((sum, [d, , k]) => sum + d * k, 0n);
      const [points, scalars] = [terms.map(([, p]) => p), terms.map(([, , k]) => scalar(k))];
      expect(group[call](points, scalars)).toEqual(point(total));
    }
    expect(group[call]([point(a), point(b)], [scalar(b), scalar(-a)])).toEqual(point(0n));
  });

  test('scalars have their low byte first', () => {
    const { add, subtract, multiply, negate, invert, reduce, random: draw } = group.scalars;
    const results = [add, subtract, multiply].map((call) => call(scalar(a), scalar(b)));
    expect(results).toEqual([a + b, a - b, a * b].map(scalar));
    expect(negate(scalar(a))).toEqual(scalar(-a));
    expect(multiply(invert(scalar(a)), scalar(a))).toEqual(scalar(1n));
    for (const bytes of [0, 1, 64, 160].map(random.bytes)) {
      expect(reduce(bytes)).toEqual(scalar(toBigInt(bytes.toReversed())));
    }
    const drawn = times(100, () => toBigInt(draw().reverse()));
    expect(new Set(drawn.map((k) => (2n * k) / n))).toEqual(new Set([0n, 1n]));
  });

  test('wrong arguments', () => {
    for (const bad of [toBytes(n, length).reverse(), scalar(1n).subarray(1), new Uint8Array(64)]) {
      expectError(() => group.multiplyBase(bad), 'INVALID_SECRET_KEY', /^scalar /);
    }
    for (const bad of [new Uint8Array(0), Uint8Array.of(0), concat(point(a), [0])]) {
      expectError(() => group.negate(bad), 'INVALID_PUBLIC_KEY', `must have ${length} bytes`);
    }
    const options = { compressed: true };
    expectError(() => group.multiplyBase(scalar(a), options), 'INVALID_ARGUMENT', /compressed/);
  });

  test('random bytes pass only if they are a member', () => {
    const verdicts = times(300, () => {
      const bytes = random.bytes(length);
      if (length > 32) bytes[length - 1] &= 0x80;
      let theirs;
      try {
        theirs = Point.fromBytes(bytes);
      } catch {}
      if (!theirs?.isTorsionFree()) return reasonFor(group, bytes);
      expect(group.negate(bytes)).toEqual(theirs.negate().toBytes());
      return 'passes';
    });
    expect(verdicts).toEqual(expect.arrayContaining(['passes', 'off-curve']));
  });
});

describeGroups(['ed25519'], ({ group, Point }) => {
  test('torsion and second encodings are refused', () => {
    for (const point of TORSION.slice(1).flatMap((small) => [small, small.add(Point.BASE)])) {
      expect(reasonFor(group, point.toBytes())).toBe('outside-subgroup');
    }
    for (const bytes of NON_CANONICAL) expect(reasonFor(group, bytes)).toBe('unreduced');
  });
});

describeGroups(['ristretto255'], ({ group, Point }) => {
  const { Fp } = Point;
  const d = Fp.div(Fp.neg(121665n), 121666n);

  /** Which of the last checks of RFC 9496, section 4.3.1, an even, reduced s fails. */
  function flawOf(s) {
    const [u1, u2] = [Fp.sub(1n, Fp.sqr(s)), Fp.add(1n, Fp.sqr(s))];
    const v = Fp.create(-d * u1 * u1 - u2 * u2);
    if (Fp.pow(v, (P - 1n) / 2n) !== 1n) return 'no square';
    const even = (value) => (value % 2n ? P - value : value);
    const [x, y] = [even(Fp.div(2n * s, Fp.sqrt(v))), Fp.div(u1, u2)];
    return y === 0n ? 'y is zero' : Fp.mul(x, y) % 2n ? 'xy is negative' : 'none';
  }

  test('every kind of encoding that is refused', () => {
    const valid = toBigInt(Point.BASE.toBytes().reverse());
    for (const s of [P, P + 1n, P + 3n, 2n ** 255n - 1n, valid + 2n ** 255n, 2n ** 256n - 2n]) {
      expect(reasonFor(group, littleEndian(s))).toBe('unreduced');
    }
    for (const s of [1n, P - valid]) expect(reasonFor(group, littleEndian(s))).toBe('negative');

    // The even root of −1 makes u2 zero, and with it the denominator.
    const root = Fp.sqrt(P - 1n);
    expect(reasonFor(group, littleEndian(root % 2n ? P - root : root))).toBe('off-curve');
    const flaws = [P - 1n, ...times(40, (i) => 2n * BigInt(i))].map((s) => {
      const flaw = flawOf(s);
      if (flaw === 'none')
        expect(group.negate(group.negate(littleEndian(s)))).toEqual(littleEndian(s));
      else expect(reasonFor(group, littleEndian(s))).toBe('off-curve');
      return flaw;
    });
    expect(new Set(flaws)).toEqual(new Set(['none', 'no square', 'xy is negative', 'y is zero']));
  });
});
