// Custom curves, Edwards curves, and what withMethod refuses.
import { ed448 } from '@noble/curves/ed448.js';
import { curve1174, defineCurve, e222, edwards448, listMethods, withMethod } from 'curvecraft/lab';
import { describe, expect, it } from 'vitest';
import { concat, times, toBigInt, toBytes } from '../support/bytes.js';
import { describeCurves } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { unhedged } from '../support/unhedged.js';
import { describeLab, TINY } from './support.js';

describeLab('defineCurve', () => {
  describeCurves(['p224', 'p256', 'p521', 'k283', 'b571', 'wtls5'], ({ curve: tuned }) => {
    it("gives a named curve's bytes from its params", () => {
      const curve = defineCurve(tuned.params);
      const { secretKey, publicKey } = curve.keygen();
      const compressed = tuned.convertPublicKey(publicKey, { compressed: true });
      expect(curve.sign('lab', secretKey)).toEqual(unhedged(tuned).sign('lab', secretKey));
      expect(curve.ecdh(secretKey, compressed)).toEqual(tuned.ecdh(secretKey, publicKey));
    });
  });

  it.each(['p17', 'gf16'])('signs and agrees with every key of %s, by every method', (name) => {
    const tiny = defineCurve(TINY[name]);
    const keys = times(Number(tiny.params.n) - 1, (i) => Uint8Array.of(i + 1));
    const results = (curve) =>
      keys.map((secretKey) => {
        const [publicKey, signature] = [
          curve.getPublicKey(secretKey, { compressed: true }),
          curve.sign('a', secretKey),
        ];
        expect(curve.verify(signature, 'a', publicKey)).toBe(true);
        expect(curve.ecdh(keys[1], publicKey)).toEqual(
          curve.ecdh(secretKey, curve.getPublicKey(keys[1])),
        );
        return `${publicKey} ${signature}`;
      });
    const expected = results(tiny);
    for (const method of listMethods(tiny))
      expect(results(withMethod(tiny, method))).toEqual(expected);
  });

  it("has the textbook's multiples", () => {
    const { BASE } = defineCurve(TINY.p17).Point;
    expect([2n, 3n, 10n, 19n].map((k) => BASE.multiply(k).toAffine())).toEqual([
      { x: 6n, y: 3n },
      { x: 10n, y: 6n },
      { x: 7n, y: 11n },
      null,
    ]);
  });

  it('takes as keys the points of order n alone', () => {
    const curve = defineCurve(TINY.p97);
    const all = times(97 * 97, (i) => Uint8Array.of(4, i / 97, i % 97));
    const multiples = times(4, (i) => `${curve.getPublicKey(Uint8Array.of(i + 1))}`);
    expect(all.filter(curve.isValidPublicKey).map(String).sort()).toEqual(multiples.sort());
  });

  it('gives up where no signature exists', () => {
    // Both points of order 3 have x = 0, so r is always 0.
    const curve = defineCurve({ type: 'prime', p: 5n, a: 0n, b: 1n, gx: 0n, gy: 1n, n: 3n, h: 2n });
    expectError(() => curve.sign('a', Uint8Array.of(1)), 'LIMIT_EXCEEDED');
  });

  it('takes a negative coefficient modulo p', () => {
    expect(defineCurve({ ...TINY.p17, a: -15n }).params).toEqual(TINY.p17);
  });

  const { p17, p97, gf16, edwards13 } = TINY;
  it.each([
    [{ ...p17, p: 561n }, /modulus p is composite/],
    [{ ...p17, p: 3_317_044_064_679_887_385_961_981n }, /modulus p is composite/],
    [{ ...p17, p: 3n }, /too small/],
    [{ ...gf16, poly: 0b10101n }, /reducible/],
    [{ ...p17, a: 0n, b: 0n }, /singular/],
    [{ ...p17, a: -3n, b: 2n }, /singular/],
    [{ ...gf16, b: 0n }, /singular/],
    [{ ...edwards13, d: 1n }, /singular/],
    [{ ...edwards13, d: 4n }, /d is a square/],
    [{ ...p17, gx: 22n }, /not reduced/],
    [{ ...gf16, a: 16n }, /not reduced/],
    [{ ...p17, gy: 2n }, /generator is not on the curve/],
    [{ ...e222.params, n: 25n }, /order n is composite/],
    [{ ...e222.params, gx: 0n, gy: e222.params.p - 1n, n: 2n }, /odd prime/],
    [{ ...e222.params, n: 23n }, /does not have order n/],
    [{ ...p17, n: 23n }, /order is wrong/],
    [{ ...edwards13, gx: 0n, gy: 1n }, /order is wrong/],
    [{ ...p97, h: 19n }, /cofactor is wrong/],
    [{ ...p17, h: 0n }, /cofactor is wrong/],
    [{ ...e222.params, h: 8n }, /cofactor is wrong.*h is 4$/],
    [{ ...p17, n: -19n }, /negative/],
    [{ ...p17, p: 17 }, /p must be a bigint/],
    [{ ...gf16, p: 19n }, /unknown member 'p'/],
    [{ ...p17, type: 'montgomery' }, /one of prime, binary, edwards/],
    [null, /an object/],
  ])('refuses the flawed curve %#', (definition, message) => {
    expectError(() => defineCurve(definition), 'INVALID_ARGUMENT', message);
  });

  it('refuses a field of over 576 bits', () => {
    for (const large of [
      { ...p17, p: 2n ** 576n + 1n },
      { ...p17, p: 2n ** 607n - 1n },
      { ...gf16, poly: 2n ** 577n + 3n },
    ]) {
      expectError(() => defineCurve(large), 'LIMIT_EXCEEDED', /576/);
    }
  });
});

describeLab('Edwards curves', () => {
  describe.each([curve1174, e222, edwards448])('$name', (named) => {
    it('agrees on y by every method', () => {
      const [ours, theirs] = [named.keygen(), named.keygen()];
      const { y } = named.Point.fromBytes(ours.publicKey)
        .multiply(toBigInt(theirs.secretKey))
        .toAffine();
      const methods = listMethods(named);
      expect(methods).toHaveLength(4 * 13 + 1);
      for (const method of methods) {
        const curve = withMethod(
          named,
          method.multiplier === 'booth-table' ? { ...method, window: 3 } : method,
        );
        expect(curve.ecdh(ours.secretKey, theirs.publicKey)).toEqual(
          toBytes(y, named.lengths.sharedSecret),
        );
      }
    });

    it('refuses to sign, and refuses keys of small or mixed order', () => {
      const { secretKey, publicKey } = named.keygen();
      expectError(() => named.sign('a', secretKey), 'UNSUPPORTED');
      expectError(() => named.verify(publicKey, 'a', publicKey), 'UNSUPPORTED');
      const four = named.Point.fromAffine({ x: 1n, y: 0n });
      for (const point of [four, four.double(), named.Point.ZERO, four.add(named.Point.BASE)]) {
        expectError(() => named.ecdh(secretKey, point.toBytes()), 'INVALID_PUBLIC_KEY', /subgroup/);
      }
    });
  });

  it('edwards448 has the points of @noble/curves', () => {
    const { secretKey, publicKey } = edwards448.keygen();
    const { x, y } = ed448.Point.BASE.multiply(toBigInt(secretKey)).toAffine();
    expect(publicKey).toEqual(concat([4], toBytes(x, 56), toBytes(y, 56)));
  });
});

describeLab('withMethod', () => {
  it('fills in the defaults, and takes them back', () => {
    const curve = withMethod('K-283', { multiplier: 'booth', window: undefined });
    const method = {
      coordinates: 'lambda',
      multiplier: 'booth',
      window: 5,
      field: 'tuned',
      randomize: false,
    };
    expect([curve.name, curve.constantTime, curve.method]).toEqual(['k283', false, method]);
    expect(withMethod(curve, curve.method).method).toEqual(method);
  });

  it.each([
    [
      'p256',
      { coordinates: 'lambda' },
      /affine, projective, jacobian, chudnovsky, modified-jacobian, mixed, xyzz, complete, co-z$/,
    ],
    ['b163', { multiplier: 'tnaf' }, /double-add.*split-wnaf, comb$/],
    ['p256', { multiplier: 'glv' }, /comb$/],
    ['p256', { coordinates: 'co-z', multiplier: 'naf' }, /ladder$/],
    ['ed25519', { coordinates: 'montgomery', window: 4 }, /wnaf/],
    ['p256', { field: 'pipelined' }, /tuned, portable$/],
    ['p256', { coordinates: 'affine', randomize: true }, /projective/],
    ['p256', { multiplier: 'ladder', window: 4 }, /wnaf/],
    ['p256', { storeFor: 'generator' }, /stored-binary/],
    ['p384', { reduction: 'friendly' }, /p256/],
    ['p384', { inversion: 'chain' }, /gcd, fermat$/],
    ['k163', { multiplier: 'booth-table', scanTables: true }, /prime/],
    ['k163', { squaring: 'even-odd' }, /lookup-table/],
    ['k163', { field: 'pipelined', handOver: true }, /lopez-dahab/],
  ])('on %s refuses %j with the valid choices', (name, method, message) => {
    expectError(() => withMethod(name, method), 'UNSUPPORTED', message);
  });

  it('refuses unknown names, values and curves', () => {
    const methods = [
      { windows: 4 },
      { coordinates: 'polar' },
      { window: 9 },
      { window: '4' },
      { randomize: 1 },
      'wnaf',
    ];
    for (const method of methods) expectError(() => withMethod('p256', method), 'INVALID_ARGUMENT');
    for (const curve of [null, 7, TINY.p17])
      expectError(() => listMethods(curve), 'INVALID_ARGUMENT');
    expectError(() => withMethod('p257'), 'UNKNOWN_CURVE');
  });
});
