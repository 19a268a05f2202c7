// Turns what a file says into one valid key.
import { type Bytes, copyBytes } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { areEqual, invalidFile, toLength, twoKeys } from './checks.js';
import { type Holder, isCurve, validPublicKey } from './holder.js';
import type { Scratch } from './scratch.js';
import type { Parts } from './service.js';

/** A validated key, and what it is a key of. */
export interface FoundKey {
  curve: Holder;
  secretKey?: Bytes;
  publicKey: Bytes;
}

/** The one key that all of `parts` agree on. */
export function theKey(scratch: Scratch, curve: Holder, parts: Parts): FoundKey {
  const secrets = parts.secrets.map((secret) => validSecret(scratch, curve, secret));
  const publicKeys = distinct(parts.publicKeys).map((point) => validPublicKey(curve, point));
  const secretKey = secrets.at(0);
  const publicKey = secretKey ? curve.getPublicKey(secretKey) : publicKeys[0];
  const allAre = (keys: Bytes[], key: Bytes): boolean => keys.every((one) => areEqual(one, key));
  if (secretKey && !allAre(secrets, secretKey)) throw twoKeys();

  const isMatch = (part: Uint8Array): boolean =>
    areEqual(part, publicKey) ||
    (curve.isValidPublicKey(part) && areEqual(validPublicKey(curve, part), publicKey));
  if (!distinct(parts.publicParts).every(isMatch)) {
    const causes = 'the file is damaged, or was put together from two keys';
    throw invalidFile(`the key's public part does not match its secret: ${causes}`);
  }
  if (!allAre(publicKeys, publicKey)) throw twoKeys();
  return secretKey ? { curve, secretKey: copyBytes(secretKey), publicKey } : { curve, publicKey };
}

function validSecret(scratch: Scratch, curve: Holder, secret: Uint8Array): Bytes {
  // Such a key is no number, and so keeps every byte.
  if (!isCurve(curve) && secret.length !== curve.lengths.secretKey) {
    const message = `the file's secret key has ${secret.length} bytes, and not the 32 of ${curve.name}`;
    throw new CurvecraftError('INVALID_SECRET_KEY', message);
  }
  const secretKey = toLength(scratch, secret, curve.lengths.secretKey);
  if (secretKey && curve.isValidSecretKey(secretKey)) return secretKey;
  const message = `the file's secret key is zero, or too large for ${curve.name}`;
  throw new CurvecraftError('INVALID_SECRET_KEY', message);
}

/**
 * The first few of `points` that differ in their bytes. A key has three encodings, so any more are
 * of two keys, and the rest need not be validated to refuse the file.
 */
function distinct(points: readonly Uint8Array[]): Uint8Array[] {
  const kept: Uint8Array[] = [];
  for (const point of points) {
    if (kept.length <= 3 && !kept.some((other) => areEqual(other, point))) kept.push(point);
  }
  return kept;
}
