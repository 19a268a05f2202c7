import { byteLength, EMPTY, expectBytes, expectText } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import * as wire from '../wire/protocol.js';
import type { Domain } from './domain.js';
import type { Settings } from './settings.js';
import type { Message } from './types.js';

/** The arguments of one call, of the right types. Those that it does not have are empty. */
export interface Item {
  readonly secretKey: Uint8Array;
  readonly publicKey: Uint8Array;
  readonly signature: Uint8Array;
  readonly message: Message;
}

/** The item with these arguments. */
export function item(
  secretKey: Uint8Array = EMPTY,
  publicKey: Uint8Array = EMPTY,
  signature: Uint8Array = EMPTY,
  message: Message = EMPTY,
): Item {
  return { secretKey, publicKey, signature, message };
}

/** Bytes of a secret key's length, or of a coordinate's where that is longer. The core does the rest. */
export function expectSecretKey({ name, lengths }: Domain, value: unknown): Uint8Array {
  const bytes = expectBytes(value, 'secretKey');
  const length = byteLength(bytes);
  const padded = Math.max(lengths.secretKey, lengths.sharedSecret);
  if (length === lengths.secretKey || length === padded) return bytes;
  const wanted = `${lengths.secretKey}${padded > lengths.secretKey ? ` or ${padded}` : ''}`;
  const message = `secretKey must have ${wanted} bytes on ${name}, but has ${length}`;
  throw new CurvecraftError('INVALID_SECRET_KEY', message);
}

/** A message, or with `prehashed` a digest of the right length. */
export function expectMessage({ flags, hash }: Settings, value: unknown): Message {
  if (!(flags & wire.PREHASHED)) return expectText(value, 'message');
  const digest = expectBytes(value, 'a prehashed message');
  const length = byteLength(digest);
  if (length === wire.DIGEST_LENGTHS[hash]) return digest;
  const wanted = `the ${wire.DIGEST_LENGTHS[hash]} bytes of ${wire.HASHES[hash]}`;
  const message = `a prehashed message must have ${wanted}, but has ${length}: set hash to its hash`;
  throw new CurvecraftError('INVALID_ARGUMENT', message);
}
