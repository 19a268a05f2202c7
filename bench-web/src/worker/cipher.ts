// SM2's ciphertexts, as other programs write them.
import { toHex } from '@exodus/bytes/hex.js';
import { utf8toString } from '@exodus/bytes/utf8.js';
import { CurvecraftError, type Sm2 } from 'curvecraft';
import { JobError } from '../protocol.js';

/** The standard's, OpenSSL's and the draft's. A ciphertext's hash shows which it is. */
const FORMATS = ['c1c3c2', 'der', 'c1c2c3'] as const;

/** The plaintext, in whichever format the ciphertext is. Some libraries leave out its first byte. */
export function decryptAny(sm2: Pick<Sm2, 'decrypt'>, given: Uint8Array, secretKey: Uint8Array) {
  for (const ciphertext of [given, Uint8Array.from([4, ...given])]) {
    for (const format of FORMATS) {
      try {
        return sm2.decrypt(ciphertext, secretKey, { format });
      } catch (error) {
        if (!(error instanceof CurvecraftError && error.code === 'DECRYPTION_FAILED')) throw error;
      }
    }
  }
  throw new JobError('this ciphertext was changed, or is for another key', 'ciphertext');
}

/** A plaintext as text, or as hex if it is none. */
export function spell(plaintext: Uint8Array): { text: string; isHex: boolean } {
  try {
    return { text: utf8toString(plaintext), isHex: false };
  } catch {
    return { text: toHex(plaintext), isHex: true };
  }
}
