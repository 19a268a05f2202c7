// The one file here that imports every curve, so that a bundler can leave it out whole.
import { getCurve } from '../registry.js';
import { invalidFile } from './checks.js';
import { importWith } from './import.js';
import type { ImportedKey, KeyFile } from './types.js';

/**
 * Reads and validates a key of any curve: PKCS#8, SEC1, SPKI or a certificate as PEM or DER, or a
 * JWK as an object or as text. The file chooses the curve, so take others' keys with `importKeyFor`.
 *
 * Throws `INVALID_KEY_FILE` for a file that is damaged or holds two keys, `UNSUPPORTED` for an
 * encrypted key or another algorithm's, `UNKNOWN_CURVE`, `INVALID_SECRET_KEY`, `INVALID_PUBLIC_KEY`,
 * and `LIMIT_EXCEEDED` above 1 MiB.
 *
 * @example
 * const { curve, secretKey, publicKey } = importKey(readFileSync('key.pem'));
 */
export function importKey(file: KeyFile): ImportedKey;
export function importKey(file: KeyFile, options?: unknown): ImportedKey {
  return importWith(file, options, (name) => {
    if (name) return getCurve(name);
    throw invalidFile('the key does not name its curve; give the curve with importKeyFor');
  });
}
