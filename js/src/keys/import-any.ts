// The one file here that imports every curve, so that a bundler can leave it out whole.
import { CURVES } from '../derived/curves.js';
import type { CurveName } from '../names.js';
import { invalidFile } from './checks.js';
import { importOptions, importWith, refuseOctetKey } from './import.js';
import type { ImportedKey, ImportOptions, KeyFile } from './types.js';

/** Reads a key that may be encrypted. A wrong password is `DECRYPTION_FAILED`. */
export function importKey(file: KeyFile, options: ImportOptions | undefined): ImportedKey;
/**
 * Reads and validates a key of any curve: PKCS#8, SEC1, SPKI or a certificate as PEM or DER, a JWK, a
 * COSE key or an OpenSSH key. The file chooses the curve, so take others' keys with `importKeyFor`.
 *
 * Throws `INVALID_KEY_FILE` for a file that is damaged or holds two keys, `UNSUPPORTED` for an
 * encrypted key or another algorithm's, `UNKNOWN_CURVE`, `INVALID_SECRET_KEY`, `INVALID_PUBLIC_KEY`,
 * and `LIMIT_EXCEEDED` above 1 MiB.
 *
 * @example
 * const { curve, secretKey, publicKey } = importKey(readFileSync('key.pem'));
 */
export function importKey(file: KeyFile): ImportedKey;
export function importKey(file: KeyFile, given?: unknown): ImportedKey {
  const options = importOptions(given, ['password'], ': give the curve, and raw, to importKeyFor');
  return importWith(file, options, Object.values(CURVES), (name) => {
    if (!name)
      throw invalidFile('the key does not name its curve; give the curve with importKeyFor');
    refuseOctetKey(name);
    return CURVES[name as CurveName];
  }) as ImportedKey;
}
