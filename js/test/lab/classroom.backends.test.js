// Small curves from their equation alone, and signatures by a chosen nonce.
import { defineCurve, listMethods, withMethod } from 'curvecraft/lab';
import { describe, expect, it } from 'vitest';
import { times, toBigInt, toBytes } from '../support/bytes.js';
import { describeCurves } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { describeLab, TINY } from './support.js';

const P23 = { type: 'prime', p: 23n, a: 1n, b: 1n };

describeLab('a small curve', () => {
  it.each([
    [P23, { gx: 5n, gy: 4n, n: 7n, h: 4n }],
    [
      { ...P23, n: 28n },
      { gx: 0n, gy: 1n, h: 1n },
    ],
    [
      { ...P23, h: 14n },
      { gx: 4n, gy: 0n, n: 2n },
    ],
    [
      { ...P23, gx: 3n, gy: 10n },
      { n: 28n, h: 1n },
    ],
    [
      { type: 'prime', p: 17n, a: 2n, b: 2n },
      { gx: 0n, gy: 6n, n: 19n, h: 1n },
    ],
  ])('has what definition %# leaves out', (given, found) => {
    expect(defineCurve(given).params).toEqual({ ...given, ...found });
  });

  it('may have a field of just under 2^20 elements, in each family', () => {
    // y² = x³ + 1 has p + 1 points if p is 2 modulo 3, and x² + y² = 1 − x²y² if p is 3 modulo 4.
    const counts = [
      { type: 'prime', p: 1_048_571n, a: 0n, b: 1n },
      { type: 'edwards', p: 1_048_571n, d: -1n },
      // A Koblitz curve's count follows from a Lucas sequence: 2 · 262,543.
      { type: 'binary', poly: 0x80027n, a: 1n, b: 1n },
    ].map((definition) => {
      const { n, h } = defineCurve(definition).params;
      return [n, n * h];
    });
    expect(counts).toEqual([
      [73n, 1_048_572n],
      [73n, 1_048_572n],
      [262_543n, 525_086n],
    ]);
  });

  it('lists its points in order', () => {
    const pairs = times(23 * 23, (i) => ({ x: BigInt(i) / 23n, y: BigInt(i) % 23n }));
    const wanted = pairs.filter(({ x, y }) => (x ** 3n + x + 1n - y * y) % 23n === 0n);
    const all = Array.from(defineCurve(P23).Point.all(), (point) => point.toAffine());
    expect(all).toEqual([null, ...wanted]);
    for (const tiny of Object.values(TINY))
      expect([...defineCurve(tiny).Point.all()]).toHaveLength(Number(tiny.n * tiny.h));
  });

  it.each([
    [{ ...TINY.p17, n: 17n }, /the generator has order 19$/],
    [{ ...TINY.p17, n: 18n }, /the generator has order 19$/],
    [{ ...TINY.p97, h: 19n }, /h is 20$/],
    [{ ...P23, n: 5n }, /has 28 points/],
    [{ ...P23, n: 0n }, /has 28 points/],
    [{ ...P23, h: 28n }, /has 28 points/],
    [{ ...P23, gx: 0n }, /gy must be a bigint/],
    [{ ...P23, p: 1_048_583n }, /must all be given/],
    [{ type: 'binary', poly: 0x100009n, a: 1n, b: 1n }, /must all be given/],
    [{ type: 'edwards', p: 13n, a: 2n, d: 6n }, /a is no square/],
  ])('says what is right in place of the flaw %#', (definition, message) => {
    expectError(() => defineCurve(definition), 'INVALID_ARGUMENT', message);
  });

  describe.each([
    [{ ...P23, gx: 0n, gy: 1n }],
    // (0, 0) is a multiple of this generator.
    [{ type: 'prime', p: 11n, a: 1n, b: 0n, n: 12n }],
    [{ type: 'binary', poly: 0b10011n, a: 8n, b: 9n, n: 22n }],
    [{ type: 'edwards', p: 13n, d: 6n, n: 12n }],
  ])('with a composite n (%#)', (definition) => {
    const key = (d) => Uint8Array.of(d);

    it('agrees by every method, unless the shared point is the identity', () => {
      const base = defineCurve(definition);
      const n = Number(base.params.n);
      for (const method of listMethods(base)) {
        const curve = withMethod(base, method);
        for (let d = 1; d < n; d++) {
          const agree = () => curve.ecdh(key(2), curve.getPublicKey(key(d)), { cofactor: true });
          const { x, y } = base.Point.BASE.multiply(BigInt(2 * d)).toAffine() ?? {};
          if (2 * d === n) expectError(agree, 'INVALID_PUBLIC_KEY', /identity/);
          else expect(toBigInt(agree())).toBe(definition.type === 'edwards' ? y : x);
        }
      }
    });

    it('makes keys, and does not sign', () => {
      const curve = defineCurve(definition);
      const { secretKey, publicKey } = curve.keygen();
      expect(curve.isValidPublicKey(publicKey)).toBe(true);
      expectError(() => curve.sign('a', secretKey), 'UNSUPPORTED', /prime n|Edwards/);
      expectError(() => curve.verify(Uint8Array.of(1, 1), 'a', publicKey), 'UNSUPPORTED');
    });
  });

  it('may have no odd order at all', () => {
    const curve = defineCurve({ type: 'prime', p: 7n, a: 1n, b: 0n });
    expect(curve.params).toMatchObject({ gx: 0n, gy: 0n, n: 2n, h: 4n });
    for (const keys of times(20, () => curve.keygen()))
      expect(keys).toEqual({ secretKey: Uint8Array.of(1), publicKey: Uint8Array.of(4, 0, 0) });
  });
});

describeLab('a chosen nonce', () => {
  /** A digest whose first five bits are e. */
  const digest = (e) => toBytes(BigInt(e) << 251n, 32);
  const sign = (e, nonce, more) =>
    defineCurve(TINY.p17).sign(digest(e), Uint8Array.of(7), { prehashed: true, nonce, ...more });

  it("gives the signature in Paar and Pelzl's Understanding Cryptography", () => {
    expect(sign(26, 10n)).toEqual(Uint8Array.of(7, 17));
  });

  it('is refused if it is out of range, or gives no signature', () => {
    for (const nonce of [0n, 19n, -1n, 1n << 900n])
      expectError(() => sign(26, nonce), 'INVALID_ARGUMENT', /range 1 to n − 1$/);
    expectError(() => sign(26, 10), 'INVALID_ARGUMENT', /bigint/);
    expectError(() => sign(26, 10n, { extraEntropy: true }), 'INVALID_ARGUMENT', /extraEntropy/);
    // 7G has x = 0, and 8 + 7·7 is 0 modulo 19.
    expectError(() => sign(26, 7n), 'INVALID_ARGUMENT', /r or s is 0/);
    expectError(() => sign(8, 10n), 'INVALID_ARGUMENT', /r or s is 0/);
    expect(sign(26, undefined)).toHaveLength(2);
  });

  describeCurves(['p256', 'k283', 'sm2'], ({ curve: tuned, name }) => {
    it('signs in the lab alone, a long message too', () => {
      const [curve, nonce, message] = [withMethod(tuned), 3n ** 150n, 'a'.repeat(100_000)];
      const { secretKey, publicKey } = tuned.keygen();
      const signature = curve.sign(message, secretKey, { nonce });
      expect(tuned.verify(signature, message, publicKey)).toBe(true);
      const r = toBigInt(signature.subarray(0, signature.length / 2));
      const { x } = curve.Point.BASE.multiply(nonce).toAffine();
      if (name === 'sm2') expect(signature).not.toEqual(tuned.sign(message, secretKey));
      else expect(r).toBe(x % tuned.params.n);
      expectError(() => tuned.sign('a', secretKey, { nonce }), 'INVALID_ARGUMENT', /nonce/);
    });
  });
});
