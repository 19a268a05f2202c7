// Point, through the public API. The core's tests try every pair of points on tiny curves.
import { defineCurve, e222, listMethods, withMethod } from 'curvecraft/lab';
import { describe, expect, it } from 'vitest';
import { times } from '../support/bytes.js';
import { expectError } from '../support/errors.js';
import { describeLab, systemsOf, TINY } from './support.js';

/** The x and y that raw coordinates stand for on a prime curve: X = x·Z^i and Y = y·Z^j. */
const WEIGHTS = {
  projective: [1n, 1n],
  complete: [1n, 1n],
  jacobian: [2n, 3n],
  'co-z': [2n, 3n],
  chudnovsky: [2n, 3n],
  'modified-jacobian': [2n, 3n],
};

describeLab('Point', () => {
  describe.each(['p256', 'k233', 'wtls5', 'e222'])('on %s', (name) => {
    const base = name === 'e222' ? e222 : name;
    const systems = () => systemsOf(base);

    it('obeys the group law in every system, and converts to every other', () => {
      for (const coordinates of systems()) {
        const { Point, params } = withMethod(base, { coordinates });
        const { BASE: G, ZERO } = Point;
        const P = G.multiply(5n);
        const pairs = [
          [P.add(P), P.double()],
          [P.triple(), G.multiply(15n)],
          [P.subtract(G), G.double().double()],
          [P.negate(), G.multiply(-5n)],
          [P.subtract(P), ZERO],
          [ZERO.add(P).add(ZERO), P],
          [ZERO.double().triple().negate().multiply(7n), ZERO],
          [P.multiply(params.n), P.multiply(0n)],
          [G.multiply((params.n << 700n) + 5n), P],
          [Point.sum([G, P, ZERO], [3n, -2n, 9n]), G.multiply(-7n)],
          [Point.sum([], []), ZERO],
          [
            Point.fromBytes(P.toBytes({ compressed: name !== 'e222' })),
            Point.fromAffine(P.toAffine()),
          ],
          [Point.fromBytes(ZERO.toBytes()), ZERO],
          ...Point.normalize([P, ZERO]).map((unit, i) => [unit, [P, ZERO][i]]),
        ];
        for (const [left, right] of pairs) {
          expect([left.equals(right), left.isOnCurve(), left.isZero()]).toEqual([
            true,
            true,
            right.equals(ZERO),
          ]);
          expect(left.toAffine()).toEqual(right.toAffine());
        }
        expect([P.equals(G), P.equals(P.negate()), P.equals(ZERO)]).toEqual([false, false, false]);
        expect(ZERO.toAffine()).toEqual(name === 'e222' ? { x: 0n, y: 1n } : null);

        for (const target of systems()) {
          const converted = P.convert(target);
          expect([converted.coordinates, ZERO.convert(target).isZero()]).toEqual([target, true]);
          expect(converted.double().toBytes()).toEqual(P.double().toBytes());
        }
      }
    });
  });

  it('has raw coordinates that follow the map of their system', () => {
    for (const [coordinates, [i, j]] of Object.entries(WEIGHTS)) {
      const {
        Point,
        params: { p, a },
      } = withMethod('p256', { coordinates });
      const point = Point.BASE.multiply(77n);
      const [{ x, y }, { Z }] = [point.toAffine(), point.raw];
      const extras = {
        chudnovsky: { ZZ: Z ** 2n % p, ZZZ: Z ** 3n % p },
        'modified-jacobian': { W: (a * Z ** 4n) % p },
      };
      expect(point.raw).toEqual({
        X: (x * Z ** i) % p,
        Y: (y * Z ** j) % p,
        Z,
        ...extras[coordinates],
      });
      expect(point.convert('affine').raw).toEqual({ x, y });
    }
    const onto = (curve, coordinates) => {
      const point = withMethod(curve, { coordinates }).Point.BASE.multiply(77n);
      return { ...point.raw, ...point.toAffine(), ...withMethod(curve).params };
    };
    const { X, Y, ZZ, ZZZ, x, y, p } = onto('p256', 'xyzz');
    expect([(x * ZZ) % p, (y * ZZZ) % p, ZZ ** 3n % p]).toEqual([X, Y, ZZZ ** 2n % p]);
    const inverted = onto(e222, 'inverted');
    for (const product of [inverted.x * inverted.X, inverted.y * inverted.Y])
      expect(product % inverted.p).toBe(inverted.Z);
    expect(Object.keys(withMethod('k163').Point.BASE.raw)).toEqual(['X', 'L', 'Z']);
  });

  it('keeps the points of order 2 and 4 in λ coordinates, and refuses them as keys', () => {
    const curve = withMethod('k233', { coordinates: 'lambda', multiplier: 'tnaf' });
    const [two, four] = [
      { x: 0n, y: 1n },
      { x: 1n, y: 0n },
    ].map(curve.Point.fromAffine);
    expect([four.double().toAffine(), two.double().isZero()]).toEqual([{ x: 0n, y: 1n }, true]);
    const mixed = curve.Point.BASE.add(four);
    expect(mixed.multiply(2n * curve.params.n).equals(two)).toBe(true);
    expect([two, four, mixed].map((point) => curve.isValidPublicKey(point.toBytes()))).toEqual([
      false,
      false,
      false,
    ]);
  });

  it('is randomised afresh by each multiplication, if asked', () => {
    for (const method of listMethods('k163').filter(
      ({ coordinates }) => coordinates !== 'affine',
    )) {
      for (const randomize of [false, true]) {
        const { BASE } = withMethod('k163', { ...method, randomize }).Point;
        const [first, second] = times(2, () => BASE.multiply(1234n));
        expect([first.equals(second), first.raw.Z === second.raw.Z]).toEqual([true, !randomize]);
      }
    }
  });

  it('sums more points than a frame holds', () => {
    const { Point } = withMethod('p521', { coordinates: 'chudnovsky', multiplier: 'naf' });
    const points = times(900).fill(Point.BASE.double());
    expect(Point.sum(points, times(900, BigInt)).equals(Point.BASE.multiply(899n * 900n))).toBe(
      true,
    );
    expect(Point.normalize(points).at(-1).raw.Z).toBe(1n);
  });

  it.each(['p17', 'gf16', 'edwards13'])('steps through every multiplier on %s', (name) => {
    const tiny = defineCurve(TINY[name]);
    for (const method of listMethods(tiny)) {
      const { Point } = withMethod(tiny, method);
      for (let k = 1n; k < tiny.params.n * tiny.params.h; k++) {
        const { steps, result, ...expansion } = Point.BASE.trace(k);
        const { radix, digits, triplings } = expansion;
        const value = digits.reduceRight((high, digit) => high * radix + digit, 0);
        expect(value + (triplings === undefined ? 0 : 3 ** triplings)).toBe(Number(k));
        expect(expansion).toEqual(Point.digits(k));
        const last = steps.findLast(({ target }) => target === 'accumulator');
        expect([result.equals(Point.BASE.multiply(k)), last.point.equals(result)]).toEqual([
          true,
          true,
        ]);
        expect(steps.every(({ point }) => point.isOnCurve())).toBe(true);
      }
    }
  });

  it('splits a scalar in two halves for GLV', () => {
    const { Point, params } = withMethod('secp256k1', { multiplier: 'glv' });
    const lambda = 0x5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72n;
    const spelt = (digits) => digits.reduceRight((high, digit) => 2n * high + BigInt(digit), 0n);
    const { digits, imageDigits } = Point.digits(3n ** 161n);
    expect((spelt(digits) + lambda * spelt(imageDigits) - 3n ** 161n) % params.n).toBe(0n);
    expect(Math.max(digits.length, imageDigits.length)).toBeLessThanOrEqual(129);
  });

  it('shows each step of a multiplication with its running cost', () => {
    const { BASE } = withMethod('p256', { multiplier: 'naf' }).Point;
    const { digits, steps } = BASE.trace(7n);
    expect(digits).toEqual([-1, 0, 0, 1]);
    expect(
      steps.map(({ operation, position, counts }) => `${operation} ${position} ${counts.mul}`),
    ).toEqual(['load 3 0', 'double 2 4', 'double 1 8', 'double 0 12', 'subtract 0 20']);
    const ladder = withMethod('k163', { coordinates: 'lopez-dahab', multiplier: 'ladder' }).Point
      .BASE;
    for (const [i, { point, raw }] of ladder.trace(5n).steps.entries()) {
      expect([
        point.equals(ladder.multiply([1n, 2n, 3n, 2n, 5n, 6n][i])),
        Object.keys(raw),
      ]).toEqual([true, ['X', 'Z']]);
    }
  });

  it('refuses to mix, and refuses what is no point', () => {
    const { Point } = withMethod('p256');
    const G = Point.BASE;
    expect(G.equals(withMethod('p256', { multiplier: 'ladder' }).Point.BASE)).toBe(true);
    const refusals = [
      [() => G.add(G.convert('projective')), /jacobian.*projective.*convert/],
      [() => G.equals(withMethod('sm2').Point.BASE), /another curve/],
      [() => Point.sum([G, { ...G }], [1n, 2n]), /must be a Point/],
      [() => Point.sum([G], []), /a scalar for each/],
      [() => Point.normalize(G), /array/],
      [() => G.multiply(5), /bigint/],
      [() => G.precompute(-1), /bits/],
      [() => G.convert('polar'), /one of affine/],
      [() => Point.fromAffine({ x: 1n, y: 1n }), /not on the curve/],
      [() => Point.fromAffine({ x: -1n, y: 1n << 300n }), /reduced/],
      [() => Point.fromAffine(null), /bigint/],
      [() => Point.fromBytes('04'), /Uint8Array/],
    ];
    for (const [call, message] of refusals) expectError(call, 'INVALID_ARGUMENT', message);
    expectError(() => G.convert('lambda'), 'UNSUPPORTED', /chudnovsky/);
    expectError(() => e222.Point.BASE.toBytes({ compressed: true }), 'UNSUPPORTED');
    expectError(() => Point.fromBytes(new Uint8Array(1 << 20)), 'INVALID_PUBLIC_KEY', /length/);
    expectError(
      () => Point.fromBytes(G.toBytes().fill(1, 40)),
      'INVALID_PUBLIC_KEY',
      /not on the curve/,
    );
  });
});
