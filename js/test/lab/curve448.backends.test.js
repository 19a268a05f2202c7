// Ed448 and X448 by every method, against the tuned path.
import { ed448, x448 } from 'curvecraft';
import { countOperations, edwards448, listMethods, withMethod } from 'curvecraft/lab';
import { describe, expect, it } from 'vitest';
import { seeded, times, toBytes } from '../support/bytes.js';
import { isBuilt } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { describeLab, outcome, systemsOf } from './support.js';

describeLab('Curve448', () => {
  const random = seeded('lab');

  describe.runIf(isBuilt('ed448'))('withMethod(ed448)', () => {
    const secretKey = random.bytes(57);

    it('gives the same bytes by every method and field', () => {
      const publicKey = ed448.getPublicKey(secretKey);
      for (const [i, method] of listMethods(ed448).entries()) {
        const scheme = withMethod(ed448, { ...method, field: i % 5 ? 'tuned' : 'portable' });
        const options = i % 2 ? { variant: 'ph', context: 'lab' } : {};
        const signature = scheme.sign('a', secretKey, options);
        expect(signature, JSON.stringify(method)).toEqual(ed448.sign('a', secretKey, options));
        const verdicts = ['a', 'b'].map((text) =>
          scheme.verify(signature, text, publicKey, options),
        );
        expect(verdicts).toEqual([true, false]);
      }
    });

    it('has the points of edwards448, and counts', () => {
      const scheme = withMethod('Ed448', { coordinates: 'inverted' });
      expect([scheme.name, scheme.constantTime]).toEqual(['ed448', false]);
      expect(countOperations(scheme, () => scheme.keygen()).double).toBeGreaterThan(400);
      const [ours, custom] = [scheme, edwards448].map(({ Point }) =>
        Point.BASE.multiply(77n).toAffine(),
      );
      expect(ours).toEqual(custom);
    });
  });

  describe.runIf(isBuilt('x448'))('withMethod(x448)', () => {
    const [secretKey, other] = times(2, () => random.bytes(56));

    it('gives the same bytes by every method', () => {
      const publicKey = x448.getPublicKey(other);
      for (const method of listMethods(x448)) {
        const scheme = withMethod(x448, method);
        expect(scheme.getPublicKey(other), JSON.stringify(method)).toEqual(publicKey);
        expect(scheme.ecdh(secretKey, publicKey)).toEqual(x448.ecdh(secretKey, publicKey));
      }
    });

    it('takes any u, but one on the twist in montgomery alone', () => {
      const { p } = edwards448.params;
      const power = (a, k) => (k ? (power((a * a) % p, k >> 1n) * (k & 1n ? a : 1n)) % p : 1n);
      const isOnTwist = (u) => power(((u + 156_326n) * u * u + u) % p, p >> 1n) === p - 1n;
      for (const coordinates of systemsOf(x448)) {
        const scheme = withMethod(x448, { coordinates });
        for (const u of [...times(9, BigInt), p - 1n, p, p + 1n, p + 5n]) {
          const key = toBytes(u, 56).reverse();
          const agree = (on) => () => on.ecdh(secretKey, key);
          expect(scheme.isValidPublicKey(key)).toBe(x448.isValidPublicKey(key));
          if (coordinates !== 'montgomery' && isOnTwist(u))
            expectError(agree(scheme), 'UNSUPPORTED', /twist.*montgomery/);
          else expect(outcome(agree(scheme))).toEqual(outcome(agree(x448)));
        }
      }
    });
  });
});
