import { byteLength } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import * as wire from '../wire/protocol.js';
import type { Domain } from './domain.js';
import type { Item } from './item.js';
import type { Settings } from './settings.js';

function keyForm({ type, lengths }: Domain, key: Uint8Array): string {
  const length = byteLength(key);
  if (length === 1 && key[0] === 0) return 'it is the point at infinity';
  const compressed =
    type === 'edwards' ? '' : ` or ${lengths.compressedPublicKey} that begin with 2 or 3`;
  const wanted = `it must have ${lengths.publicKey} bytes that begin with 4${compressed}`;
  // The first byte is not quoted: a secret key may have been passed by mistake.
  if (length === lengths.publicKey || length === lengths.compressedPublicKey) {
    return `${wanted}, but its ${length} begin with another prefix`;
  }
  const hint =
    key[0] === 0x30 && length > lengths.publicKey
      ? ": read DER with importKey from 'curvecraft/keys'"
      : '';
  return `${wanted}, but has ${length}${hint}`;
}

function signatureForm({ lengths }: Domain, format: number, signature: Uint8Array): string {
  if (format === wire.DER) return 'it is not minimal DER of two unsigned integers';
  const wanted = lengths.signature + Number(format === wire.RECOVERED);
  return `as ${wire.FORMATS[format]} it must have ${wanted} bytes, but has ${byteLength(signature)}`;
}

/** The error for the status that the core gave an item. */
export function faultError(
  status: number,
  domain: Domain,
  settings: Settings,
  item: Item,
): CurvecraftError {
  const { name } = domain;
  const badSignature = (why: string): CurvecraftError =>
    new CurvecraftError('INVALID_SIGNATURE', `signature is not valid on ${name}: ${why}`);
  const badKey = (why: string): CurvecraftError =>
    new CurvecraftError('INVALID_PUBLIC_KEY', `publicKey is not valid on ${name}: ${why}`);
  switch (status) {
    case wire.MISMATCH:
      return badSignature('no public key can be recovered from it');
    case wire.SIGNATURE_FORM:
      return badSignature(signatureForm(domain, settings.format, item.signature));
    case wire.SIGNATURE_RANGE:
      return badSignature('r or s is out of the range 1 to n − 1');
    case wire.SIGNATURE_RECOVERY:
      return badSignature('its first byte is no recovery id, such as 0 to 3');
    case wire.KEY_FORM:
      return badKey(keyForm(domain, item.publicKey));
    case wire.KEY_HYBRID:
      return badKey('its hybrid prefix is at odds with its y');
    case wire.KEY_UNREDUCED:
      return badKey('a coordinate is not reduced, so it is outside the field');
    case wire.KEY_OFF_CURVE:
      return badKey('the point is not on the curve');
    case wire.KEY_OUTSIDE_SUBGROUP:
      return badKey('the point is outside the prime-order subgroup');
    case wire.SECRET_KEY: {
      const message = `secretKey is out of the range 1 to n − ${domain.isSm2 ? 2 : 1} on ${name}`;
      return new CurvecraftError('INVALID_SECRET_KEY', message);
    }
    case wire.NO_SIGNATURE:
      return new CurvecraftError('LIMIT_EXCEEDED', `no nonce gives such a signature on ${name}`);
    case wire.NO_SHARED_SECRET:
      return new CurvecraftError('UNSUPPORTED', `${name} has no cofactor ECDH, since n divides h`);
    default: {
      const message = `the core refused ${name} (status ${status}): it may come from another build`;
      return new CurvecraftError('BACKEND_UNAVAILABLE', message);
    }
  }
}
