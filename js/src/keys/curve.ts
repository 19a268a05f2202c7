// The curves and schemes that have keys, as reading and writing key files see them.
import type { Curve } from '../api/types.js';
import { type Bytes, classOf, copyBytes, expectBytes, wrongType } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import type { KeyCurve } from './types.js';

/** Whether its keys are SEC 1's numbers and points, and not plain strings of bytes. */
export const isSec1 = (curve: KeyCurve): curve is Curve => 'convertPublicKey' in curve;

/** `value`, if it is a curve or a scheme on its tuned path. Throws `INVALID_ARGUMENT`. */
export function expectKeyCurve(value: unknown): KeyCurve {
  const curve = (classOf(value) === 'Object' ? value : {}) as Partial<KeyCurve>;
  if (curve.constantTime && curve.getPublicKey && curve.name) return curve as KeyCurve;
  const hint = typeof value === 'string' ? ': getCurve finds a curve by its name' : '';
  throw wrongType('curve', "a curve from 'curvecraft', such as p256 or ed25519", value, hint);
}

/** A public key, validated, and uncompressed if it is a point of SEC 1. */
export function validPublicKey(curve: KeyCurve, key: Uint8Array): Bytes {
  if (isSec1(curve)) return curve.convertPublicKey(key);
  const copy = copyBytes(expectBytes(key, 'publicKey'));
  if (curve.isValidPublicKey(copy)) return copy;
  const cause =
    copy.length === curve.lengths.publicKey
      ? 'it is no point, is not canonical, or has small order'
      : `it must have ${curve.lengths.publicKey} bytes, but has ${copy.length}`;
  const message = `publicKey is not valid on ${curve.name}: ${cause}`;
  throw new CurvecraftError('INVALID_PUBLIC_KEY', message);
}

/** Whether two public values are equal. */
export const areEqual = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, i) => byte === b[i]);
