// The cost of each formula and each multiplier, as the papers give it once corrected.
import { countOperations, curve1174, defineCurve, withMethod } from 'curvecraft/lab';
import { describe, expect, it } from 'vitest';
import { seeded, times } from '../support/bytes.js';
import { expectError } from '../support/errors.js';
import { describeLab } from './support.js';

/** Counts as the papers write them, such as `I+2M+S`. */
function spell({ inv, mul, sqr }) {
  const terms = [
    [inv, 'I'],
    [mul, 'M'],
    [sqr, 'S'],
  ].filter(([count]) => count > 0);
  return terms.map(([count, unit]) => `${count === 1 ? '' : count}${unit}`).join('+');
}

/** The counts of each formula, on points whose Z is not 1. */
function formulas(base, method) {
  const curve = withMethod(base, method);
  const unit = curve.Point.BASE;
  const p = unit.double().double();
  const q = p.double();
  const count = (work) => countOperations(curve, work);
  return {
    count,
    p,
    q,
    double: count(() => p.double()),
    add: count(() => p.add(q)),
    mixed: count(() => p.add(unit)),
    triple: count(() => p.triple()),
  };
}

describeLab('counts', () => {
  it.each([
    // Curve, coordinates, doubling, addition, addition of a point with Z = 1, tripling.
    ['brainpoolP256r1', 'affine', 'I+2M+2S', 'I+2M+S', 'I+2M+S', 'I+7M+4S'],
    ['brainpoolP256r1', 'projective', '7M+5S', '12M+2S', '9M+2S', '19M+7S'],
    ['brainpoolP256r1', 'jacobian', '4M+6S', '12M+4S', '8M+3S', '9M+7S'],
    ['brainpoolP256r1', 'chudnovsky', '5M+6S', '11M+3S', '8M+3S', '10M+7S'],
    ['brainpoolP256r1', 'modified-jacobian', '4M+4S', '13M+6S', '9M+5S', '9M+7S'],
    ['brainpoolP256r1', 'mixed', '4M+4S', '13M+5S', '9M+5S', '9M+7S'],
    ['p256', 'projective', '7M+3S', '12M+2S', '9M+2S', '19M+5S'],
    ['p256', 'jacobian', '4M+4S', '12M+4S', '8M+3S', '9M+7S'],
    ['p256', 'chudnovsky', '5M+4S', '11M+3S', '8M+3S', '10M+7S'],
    ['p256', 'modified-jacobian', '4M+4S', '13M+6S', '9M+5S', '9M+7S'],
    ['secp256k1', 'jacobian', '3M+4S', '12M+4S', '8M+3S', '8M+5S'],
    ['brainpoolP256r1', 'xyzz', '7M+4S', '12M+2S', '8M+2S', '19M+6S'],
    ['p256', 'xyzz', '7M+2S', '12M+2S', '8M+2S', '19M+4S'],
    ['secp256k1', 'xyzz', '6M+3S', '12M+2S', '8M+2S', '18M+5S'],
    ['brainpoolP256r1', 'complete', '13M+3S', '17M', '16M', '30M+3S'],
    ['p256', 'complete', '10M+3S', '14M', '13M', '24M+3S'],
    ['secp256k1', 'complete', '7M+2S', '14M', '13M', '21M+2S'],
    ['wtls5', 'affine', 'I+2M+S', 'I+2M+S', 'I+2M+S', '2I+4M+2S'],
    ['wtls5', 'homogeneous', '7M+5S', '16M+S', '13M+S', '23M+6S'],
    ['wtls5', 'jacobian', '5M+5S', '15M+5S', '11M+3S', '20M+10S'],
    ['wtls5', 'lopez-dahab', '5M+5S', '13M+4S', '9M+5S', '18M+9S'],
    ['wtls5', 'lambda', '5M+4S', '11M+2S', '8M+2S', '16M+6S'],
    ['b163', 'lopez-dahab', '4M+5S', '13M+4S', '8M+5S', '17M+9S'],
    ['b163', 'lambda', '4M+4S', '11M+2S', '8M+2S', '15M+6S'],
    ['k163', 'lopez-dahab', '3M+5S', '13M+4S', '8M+5S', '16M+9S'],
    ['curve1174', 'affine', 'I+5M+3S', 'I+10M', 'I+10M', 'I+8M+3S'],
    ['curve1174', 'projective', '3M+4S', '11M+S', '10M+S', '9M+4S'],
    ['curve1174', 'extended', '4M+4S', '10M', '9M', '11M+4S'],
    ['curve1174', 'inverted', '4M+4S', '10M+S', '9M+S', '14M+5S'],
    ['ed25519', 'projective', '3M+4S', '11M+S', '10M+S', '9M+4S'],
    ['ed25519', 'extended', '4M+4S', '9M', '8M', '11M+4S'],
    ['ed25519', 'inverted', '4M+4S', '10M+S', '9M+S', '14M+5S'],
  ])('of the formulas on %s in %s coordinates', (name, coordinates, ...costs) => {
    const { double, add, mixed, triple } = formulas(name === 'curve1174' ? curve1174 : name, {
      coordinates,
    });
    expect([double, add, mixed, triple].map(spell)).toEqual(costs);
    expect([double.double, add.add, triple.triple, triple.add + triple.double]).toEqual([
      1, 1, 1, 0,
    ]);
  });

  it('leave out a product with a = 1', () => {
    const curve = defineCurve({
      type: 'prime',
      p: 23n,
      a: 1n,
      b: 1n,
      gx: 17n,
      gy: 3n,
      n: 7n,
      h: 4n,
    });
    expect(spell(countOperations(curve, () => curve.Point.BASE.double()))).toBe('3M+6S');
  });

  it('of mixed coordinates follow the forms of the operands', () => {
    const { count, p, q } = formulas('p256', { coordinates: 'mixed' });
    const [c, d] = [p.add(q), q.add(q.double())];
    expect([p, c, p.add(c)].map(({ raw }) => Object.keys(raw).join())).toEqual([
      'X,Y,Z,W',
      'X,Y,Z,ZZ,ZZZ',
      'X,Y,Z,W',
    ]);
    const works = [() => p.add(c), () => c.add(d), () => c.add(p), () => c.double()];
    expect(works.map(count).map(spell)).toEqual(['12M+5S', '11M+3S', '12M+4S', '5M+5S']);
  });

  it.each([
    ['projective', ['I+2M', '', '2M+S', '3M+S', '3M+2S']],
    ['jacobian', ['I+3M+S', '2M+S', '', 'M+S', 'M+2S']],
    ['chudnovsky', ['I+3M', 'M', '', '', 'M+S']],
    ['modified-jacobian', ['I+3M+S', '2M+S', '', 'M+S', '']],
    ['xyzz', ['I+3M+S', '4M+S', '2M', '3M+S', '3M+2S']],
    ['affine', ['', '', '', '', '']],
  ])('of the conversions from %s coordinates', (coordinates, costs) => {
    const { count, p } = formulas('p256', { coordinates });
    const targets = ['affine', 'projective', 'jacobian', 'chudnovsky', 'modified-jacobian'];
    expect(targets.map((to) => spell(count(() => p.convert(to))))).toEqual(costs);
  });

  describe("of King's fields", () => {
    it.each([
      // The addition and its tables when pipelined, and the tables of a doubling.
      ['k163', 'lopez-dahab', '9M+4S', 5, 3],
      ['k163', 'jacobian', '10M+3S', 6, 4],
      ['k163', 'homogeneous', '12M+S', 6, 3],
      ['wtls5', 'lopez-dahab', '10M+4S', 5, 4],
      ['wtls5', 'jacobian', '11M+3S', 6, 4],
      ['wtls5', 'homogeneous', '13M+S', 6, 4],
    ])('on %s in %s coordinates', (name, coordinates, ...wanted) => {
      const { mixed, double } = formulas(name, { coordinates, field: 'pipelined' });
      expect([spell(mixed), mixed.lookupTables, double.lookupTables]).toEqual(wanted);
      const plain = formulas(name, { coordinates, field: 'lookup-table' }).mixed;
      expect([plain.mul, plain.lookupTables]).toEqual([mixed.mul, mixed.mul]);
      expect(formulas(name, { coordinates }).mixed.lookupTables).toBe(0);
    });

    const pipelined = { coordinates: 'lopez-dahab', field: 'pipelined', multiplier: 'naf' };

    it('with lasting tables for a and b, which each call builds once', () => {
      expect(formulas('wtls5', { ...pipelined, constantTables: 8 }).double.lookupTables).toBe(
        2 + 3,
      );
    });

    it('with lasting tables for the addend', () => {
      const [without, kept] = [false, true].map((pointTables) => {
        const curve = withMethod('k163', { ...pipelined, multiplier: 'tnaf', pointTables });
        return countOperations(curve, () => curve.Point.BASE.multiply(3n ** 100n));
      });
      expect(kept.mul).toBe(without.mul);
      expect(kept.lookupTables).toBeLessThan(without.lookupTables - 0.9 * without.add + 3);
    });

    it('with X·Z handed from an addition to a doubling', () => {
      const curve = withMethod('wtls5', { ...pipelined, handOver: true });
      const { count, p, mixed, double } = formulas(curve, curve.method);
      const sum = p.add(curve.Point.BASE);
      expect([mixed, double, count(() => sum.double())].map(spell)).toEqual([
        '10M+5S',
        '5M+5S',
        '4M+5S',
      ]);
    });
  });

  it.each([
    ['b163', 'lopez-dahab', '6M+5S'],
    ['k163', 'lopez-dahab', '5M+5S'],
    ['p256', 'co-z', '11M+5S'],
    ['x25519', 'montgomery', '6M+4S'],
  ])('of a bit of the ladder on %s in %s coordinates', (name, coordinates, cost) => {
    const { steps } = withMethod(name, { coordinates, multiplier: 'ladder' }).Point.BASE.trace(13n);
    const [before, after] = [steps[3].counts, steps[5].counts];
    expect(spell({ inv: 0, mul: after.mul - before.mul, sqr: after.sqr - before.sqr })).toBe(cost);
  });

  it("of Gueron and Krasnov's chain", () => {
    const { count, p } = formulas('p256', { inversion: 'chain' });
    // The chain, and then 3M + 1S.
    expect(spell(count(() => p.toAffine()))).toBe('16M+256S');
    const [chain, gcd] = ['chain', 'gcd'].map((inversion) => {
      const curve = withMethod('p256', { multiplier: 'naf', inversion });
      const { secretKey, publicKey } = withMethod('p256').keygen();
      return countOperations(curve, () => curve.ecdh(secretKey.fill(1), publicKey));
    });
    // 1/Z² and one product, against an inversion and 3M + 1S.
    expect([chain.mul - gcd.mul, chain.sqr - gcd.sqr, chain.inv, gcd.inv]).toEqual([
      12 + 1 - 3,
      255 - 1,
      0,
      1,
    ]);
  });

  it.each([
    // Mean doublings, triplings and additions for 256 bits.
    ['double-add', 255, 0, 127],
    ['triple-double-add', 253, 161, 127],
    ['ternary', 54, 161, 107],
    ['balanced-ternary', 0, 161, 107],
    ['stored-binary', 0, 0, 127],
    ['stored-ternary', 0, 0, 107],
    ['naf', 255, 0, 85],
    ['ladder', 255, 0, 254],
    ['booth-table', 0, 0, 36],
    ['split-wnaf', 7, 0, 51],
    ['comb', 31, 0, 59],
  ])('of %s', (multiplier, ...wanted) => {
    const [curve, random] = [withMethod('p256', { multiplier }), seeded('means')];
    const counts = countOperations(curve, () =>
      times(60, () => curve.Point.BASE.multiply(random.scalar(curve.params.n))),
    );
    for (const [i, total] of [counts.double, counts.triple, counts.add].entries()) {
      expect(Math.abs(total / 60 - wanted[i])).toBeLessThanOrEqual(Math.min(3, wanted[i]));
    }
  });

  it('of glv have half the doublings', () => {
    const curve = withMethod('secp256k1', { multiplier: 'glv' });
    const { double, add } = countOperations(curve, () => curve.Point.BASE.multiply(3n ** 161n));
    expect([Math.abs(double - 127) < 4, Math.abs(add - 54) < 6]).toEqual([true, true]);
  });

  it('of a twisted curve take one more product, unless a is ±1', () => {
    const curve = defineCurve({ type: 'edwards', p: 1009n, a: 4n, d: 11n });
    const { double, add } = formulas(curve, { coordinates: 'projective' });
    expect([double, add].map(spell)).toEqual(['4M+4S', '12M+S']);
  });

  it('of tnaf have a Frobenius map for each bit of the field, and no doubling', () => {
    const curve = withMethod('k163', { multiplier: 'tnaf' });
    const { frobenius, double } = countOperations(curve, () =>
      curve.Point.BASE.multiply(3n ** 102n),
    );
    expect([Math.abs(frobenius - 163) < 6, double]).toEqual([true, 0]);
  });

  it.each([
    // The point operations of a table: one for each entry but the first.
    ['stored-binary', 2n ** 31n, 32],
    ['stored-ternary', 2n ** 31n, 21],
    ['stored-binary', 2n ** 255n, 256],
    ['stored-ternary', 2n ** 255n, 163],
    ['booth-table', 2n ** 255n, 37 * 64],
  ])('of the table of %s stand apart, once for each point', (multiplier, k, entries) => {
    const curve = withMethod('p256', { multiplier });
    const [g, q] = [curve.Point.BASE, curve.Point.BASE.double()];
    for (const [points, tables] of [
      [[g], 1],
      [[g, g], 1],
      [[g, q, g], 2],
    ]) {
      const counts = countOperations(curve, () => points.map((point) => point.multiply(k)));
      const { double, add, triple, inv } = counts.precomputation;
      expect([double + add + triple, inv]).toEqual([tables * (entries - 1), tables]);
      expect(counts.double + counts.triple + counts.inv).toBe(0);
    }
  });

  it('of validation stand apart, and on a custom curve include a multiplication by n', () => {
    const named = withMethod('b163');
    const { publicKey } = named.keygen();
    for (const [curve, doublings] of [
      [named, 0],
      [defineCurve(named.params), 162],
    ]) {
      const { validation, double } = countOperations(curve, () =>
        curve.isValidPublicKey(publicKey),
      );
      expect([validation.double, validation.mul > 0, double]).toEqual([doublings, true, 0]);
    }
  });

  it('belong to one curve, nest, and end with an error', () => {
    const [curve, other] = [withMethod('p256'), withMethod('p256')];
    const double = (on) => () => on.Point.BASE.double();
    const outer = countOperations(curve, () => {
      expect(countOperations(curve, double(curve)).double).toBe(1);
      expect(() => countOperations(curve, () => curve.sign())).toThrow();
      double(curve)();
      double(other)();
    });
    expect(outer.double).toBe(2);
    expectError(() => countOperations(curve, async () => {}), 'INVALID_ARGUMENT', /synchronous/);
    expectError(() => countOperations({ ...curve }, () => {}), 'INVALID_ARGUMENT', /withMethod/);
    expectError(() => countOperations(curve), 'INVALID_ARGUMENT', /function/);
  });
});
