// A curve, Ed25519 or X25519, as reading and writing keys see it.
import type { Ed25519, X25519 } from '../api/scheme-types.js';
import type { Curve } from '../api/types.js';
import { type Bytes, copyBytes, expectBytes, wrongType } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { listCurves, namingOf } from '../names.js';

/** What has keys. */
export type Holder = Curve | Ed25519 | X25519;

/** RFC 8410's OIDs and RFC 8037's names. */
export const OCTET_KEYS = {
  ed25519: { oids: ['1.3.101.112'], jwk: 'Ed25519' },
  x25519: { oids: ['1.3.101.110'], jwk: 'X25519' },
} as const;

/** Whether its keys are SEC 1's numbers and points, and not strings of 32 bytes. */
export const isCurve = (holder: Holder): holder is Curve => !Object.hasOwn(OCTET_KEYS, holder.name);

/** Its OIDs, of which the first is written, and its name in a JWK. */
export const namesOf = (holder: Holder): { oids: readonly string[]; jwk?: string } =>
  isCurve(holder) ? namingOf(holder.name) : OCTET_KEYS[holder.name];

/** `value`, if it is a named curve on its tuned path, Ed25519 or X25519. Throws `INVALID_ARGUMENT`. */
export function expectHolder(value: unknown): Holder {
  const holder = value as Holder | undefined;
  if (holder?.constantTime === true && (!isCurve(holder) || listCurves().includes(holder.name))) {
    return holder;
  }
  const hint = typeof value === 'string' ? ': getCurve finds a curve by its name' : '';
  throw wrongType('curve', "a curve from 'curvecraft', such as p256", value, hint);
}

/** A public key, validated, and uncompressed if it is a point of SEC 1. */
export function validPublicKey(holder: Holder, key: Uint8Array): Bytes {
  if (isCurve(holder)) return holder.convertPublicKey(key);
  const copy = copyBytes(expectBytes(key, 'publicKey'));
  if (holder.isValidPublicKey(copy)) return copy;
  const reason =
    copy.length === holder.lengths.publicKey
      ? 'it is no point, is not canonical, or has small order'
      : `it must have ${holder.lengths.publicKey} bytes, but has ${copy.length}`;
  throw new CurvecraftError(
    'INVALID_PUBLIC_KEY',
    `publicKey is not valid on ${holder.name}: ${reason}`,
  );
}
