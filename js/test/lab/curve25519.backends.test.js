// Ed25519 and X25519 by every method, against the tuned path.
import { ed25519, x25519 } from 'curvecraft';
import { countOperations, defineCurve, listMethods, withMethod } from 'curvecraft/lab';
import { describe, expect, it } from 'vitest';
import { craftedItems, littleEndian, P } from '../schemes/edwards.js';
import { seeded, times } from '../support/bytes.js';
import { isBuilt } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { describeLab, outcome, systemsOf } from './support.js';

describeLab('Curve25519', () => {
  const random = seeded('lab');
  const [secretKey, other] = times(2, () => random.bytes(32));

  describe.runIf(isBuilt('ed25519'))('withMethod(ed25519)', () => {
    it('gives the same bytes by every method and field', () => {
      const [publicKey, signature] = [
        ed25519.getPublicKey(secretKey),
        ed25519.sign('a', secretKey),
      ];
      for (const [i, method] of listMethods(ed25519).entries()) {
        const scheme = withMethod(ed25519, { ...method, field: i % 3 ? 'tuned' : 'portable' });
        expect(scheme.sign('a', secretKey), JSON.stringify(method)).toEqual(signature);
        const verdicts = ['a', 'b'].map((message) => scheme.verify(signature, message, publicKey));
        expect(verdicts).toEqual([true, false]);
      }
    });

    it('judges torsion and odd encodings alike, in every system and by both rules', () => {
      const verdicts = (scheme) =>
        craftedItems().flatMap((item) =>
          ['strict', 'zip215'].map((rules) => outcome(() => scheme.verify(...item, { rules }))),
        );
      const wanted = verdicts(ed25519);
      for (const coordinates of systemsOf(ed25519).slice(1))
        expect(verdicts(withMethod(ed25519, { coordinates })), coordinates).toEqual(wanted);
    });

    it('has the single calls, points and counts', () => {
      const scheme = withMethod('Ed25519', { coordinates: 'inverted' });
      expect([scheme.name, scheme.constantTime, scheme.params.a, 'signEach' in scheme]).toEqual([
        'ed25519',
        false,
        P - 1n,
        false,
      ]);
      const long = 'a'.repeat(100_000);
      expect(withMethod(scheme).sign(long, secretKey)).toEqual(ed25519.sign(long, secretKey));
      expect(countOperations(scheme, () => scheme.keygen()).double).toBeGreaterThan(200);
      const [ours, custom] = [scheme, defineCurve(scheme.params)].map(({ Point }) =>
        Point.BASE.multiply(77n).toAffine(),
      );
      expect(ours).toEqual(custom);
    });
  });

  describe.runIf(isBuilt('x25519'))('withMethod(x25519)', () => {
    it('gives the same bytes by every method', () => {
      const publicKey = x25519.getPublicKey(other);
      for (const method of listMethods(x25519)) {
        const scheme = withMethod(x25519, {
          ...method,
          randomize: method.coordinates !== 'affine',
        });
        expect(scheme.getPublicKey(other), JSON.stringify(method)).toEqual(publicKey);
        expect(scheme.ecdh(secretKey, publicKey)).toEqual(x25519.ecdh(secretKey, publicKey));
      }
    });

    it('takes any u, but one on the twist in montgomery alone', () => {
      const power = (a, k) => (k ? (power((a * a) % P, k >> 1n) * (k & 1n ? a : 1n)) % P : 1n);
      const isOnTwist = (u) => power(((u + 486_662n) * u * u + u) % P, P >> 1n) === P - 1n;
      for (const coordinates of systemsOf(x25519)) {
        const scheme = withMethod(x25519, { coordinates });
        for (const u of [...times(12, BigInt), P - 1n, P, P + 1n, P + 9n, (1n << 255n) + 9n]) {
          const key = littleEndian(u);
          const agree = (on) => () => on.ecdh(secretKey, key);
          expect(scheme.isValidPublicKey(key)).toBe(x25519.isValidPublicKey(key));
          if (coordinates !== 'montgomery' && isOnTwist(BigInt.asUintN(255, u)))
            expectError(agree(scheme), 'UNSUPPORTED', /twist.*montgomery/);
          else expect(outcome(agree(scheme))).toEqual(outcome(agree(x25519)));
        }
      }
    });
  });
});
