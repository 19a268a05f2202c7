// The arguments and results of `node:crypto`: bytes, or text in one of `Buffer`'s encodings.
import type { Bytes } from '../bytes.js';
import { toBase64url } from '../vendor/base64.js';
import { Buffer } from '../vendor/buffer.js';
import { viewOf } from './buffer-source.js';

/** An error with one of Node's codes. */
export const nodeError = (
  type: new (message: string) => Error,
  code: string,
  message: string,
): Error => Object.assign(new type(message), { code });

/** The one encoding that Node has and the library lacks. */
const isBase64url = (encoding: string): boolean => /^base64url$/i.test(encoding);

/** The encoding's name for `Buffer`, whose `base64` reads either alphabet. */
function expectEncoding(encoding: string): string {
  if (isBase64url(encoding)) return 'base64';
  if (Buffer.isEncoding(encoding)) return encoding;
  throw nodeError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
}

/** The error for an argument of the wrong type. Unlike Node's it does not quote the value. */
export function wrongArgument(name: string, wanted: string, value: unknown): Error {
  const message = `The "${name}" argument must be of type ${wanted}. Received ${value == null ? value : `type ${typeof value}`}`;
  return nodeError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/** The bytes of an argument called `key`. */
export function decode(value: unknown, encoding?: string | null): Uint8Array {
  if (typeof value === 'string') {
    return Buffer.from(
      value,
      !encoding || encoding === 'buffer' ? 'utf8' : expectEncoding(encoding),
    );
  }
  const bytes = viewOf(value);
  if (bytes) return bytes;
  throw wrongArgument(
    'key',
    'string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView',
    value,
  );
}

/** A result, whose bytes are given up. A `Buffer` over them keeps them out of its shared pool. */
export function encode(bytes: Bytes, encoding?: string | null): Uint8Array | string {
  if (!encoding || encoding === 'buffer') {
    return (
      (globalThis as unknown as { Buffer?: typeof Buffer }).Buffer?.from(bytes.buffer) ?? bytes
    );
  }
  const text = isBase64url(encoding)
    ? toBase64url(bytes)
    : Buffer.from(bytes.buffer).toString(expectEncoding(encoding));
  bytes.fill(0);
  return text;
}
