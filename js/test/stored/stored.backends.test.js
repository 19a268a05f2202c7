// What users stored with earlier releases must still open, whole. `stored.json` has what the commits
// that it names wrote, for throw-away keys and the message "sample". Add to it, and rewrite none of it.
import { importKeyFor } from 'curvecraft/keys';
import { describe, expect, test } from 'vitest';
import { fromHex, utf8 } from '../support/bytes.js';
import { exported, isBuilt } from '../support/curves.js';
import STORED from './stored.json';

for (const [commit, entries] of Object.entries(STORED)) {
  for (const stored of entries) {
    describe.runIf(isBuilt(stored.curve))(`${stored.curve}, as ${commit} wrote it`, () => {
      const curve = exported(stored.curve);
      const [secretKey, publicKey] = [stored.secretKey, stored.publicKey].map(fromHex);

      test('the secret key has its public key, which verifies the signatures', () => {
        expect(curve.getPublicKey(secretKey)).toEqual(publicKey);
        for (const { hex, options } of stored.signatures) {
          expect(curve.verify(fromHex(hex), 'sample', publicKey, options), hex).toBe(true);
        }
      });

      function open({ file, hex, password }) {
        const options = password === undefined ? {} : { password };
        const key = importKeyFor(curve, file ?? fromHex(hex), options);
        return [key.secretKey, key.publicKey];
      }

      if (stored.secretFiles.length > 0) {
        test.runIf(isBuilt('keys'))('the key files open', () => {
          for (const file of stored.secretFiles) expect(open(file)).toEqual([secretKey, publicKey]);
          for (const file of stored.publicFiles) expect(open(file)).toEqual([undefined, publicKey]);
        });
      }

      for (const { hex, options } of stored.ciphertexts ?? []) {
        test(`the ciphertext in the format ${options.format} decrypts`, () => {
          expect(curve.decrypt(fromHex(hex), secretKey, options)).toEqual(utf8('sample'));
        });
      }
    });
  }
}
