// Turns what a file says into a valid key.
import type { FileKeyRead } from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { areEqual, validPublicKey } from './curve.js';
import type { ImportedKey, KeyCurve } from './types.js';

/** The key, if it is valid on `curve` and every point in the file is its public key. */
export function validate<C extends KeyCurve>(curve: C, found: FileKeyRead): ImportedKey<C> {
  const { secretKey, publicParts, publicKeys, certified, kid, hash } = found;
  if (secretKey && !curve.isValidSecretKey(secretKey)) {
    const message = `the file's secret key is zero, or too large for ${curve.name}`;
    throw new CurvecraftError('INVALID_SECRET_KEY', message, { reason: 'out-of-range' });
  }
  const publicKey = secretKey
    ? curve.getPublicKey(secretKey)
    : validPublicKey(curve, publicKeys[0]);
  const isIt = (point: Uint8Array): boolean =>
    areEqual(point, publicKey) ||
    (curve.isValidPublicKey(point) && areEqual(validPublicKey(curve, point), publicKey));

  if (!publicParts.every(isIt)) {
    const causes = 'the file is damaged, or was put together from two keys';
    const message = `the key's public part does not match its secret: ${causes}`;
    throw new CurvecraftError('INVALID_KEY_FILE', message, { reason: 'key-mismatch' });
  }
  const others = secretKey ? publicKeys : publicKeys.slice(1);
  if (!others.every(isIt) || (certified.length > 0 && !certified.some(isIt))) {
    const message =
      'the file holds two different keys; keep one key in a file, or use importKeySet';
    throw new CurvecraftError('INVALID_KEY_FILE', message, { reason: 'several-keys' });
  }
  return {
    curve,
    ...(secretKey && { secretKey }),
    publicKey,
    ...(kid !== undefined && { kid }),
    ...(hash && { hash }),
  } as ImportedKey<C>;
}

/** What `work` gives. If it throws, the secrets of `found` are wiped first. */
export function orWipe<Result>(found: readonly FileKeyRead[], work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    for (const { secretKey } of found) secretKey?.fill(0);
    throw error;
  }
}
