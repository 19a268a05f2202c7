// The checks of arguments and options that several schemes share.
import { Source } from '../api/call.js';
import type { Message } from '../api/types.js';
import { byteLength, copyBytes, expectBytes, expectText } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { encodeUtf8 } from '../vendor/utf8.js';

/** The most bytes in `id`, whose length in bits must fit two bytes, and in `extraEntropy`. */
const LONGEST_OPTION = 8191;

/** Bytes of the length of a secret on `curve`, or of one `other` length. The core does the rest. */
export function expectSecret(
  value: unknown,
  name: string,
  curve: string,
  length: number,
  other = length,
): Uint8Array {
  const bytes = expectBytes(value, name);
  const found = byteLength(bytes);
  if (found === length || found === other) return bytes;
  const wanted = `${length}${other > length ? ` or ${other}` : ''}`;
  const message = `${name} must have ${wanted} bytes on ${curve}, but has ${found}`;
  throw new CurvecraftError('INVALID_SECRET_KEY', message);
}

/** For the settings of a call, the long string that it last found to have a UTF-8 form. */
const wellFormed = /* @__PURE__ */ new WeakMap<object, string>();

/** A message of the call with these settings. Items that share a long string share its check. */
export function expectMessage(settings: object, value: unknown): Message {
  // No request ever holds a source, but only its pieces.
  if (Source.is(value)) return value as never;
  if (typeof value !== 'string' || value.length < 1024) return expectText(value, 'message');
  if (wellFormed.get(settings) !== value) expectText(value, 'message');
  wellFormed.set(settings, value);
  return value;
}

/** Refuses what `keygen` was given, unless it is the index that `Array.from` and `map` pass. */
export function refuseSeed(unwanted: unknown): void {
  // Elsewhere a seed makes the key repeatable, so to ignore one would lose its owner a key.
  if (typeof unwanted === 'string' || (typeof unwanted === 'object' && unwanted !== null)) {
    const message = 'keygen takes no seed and no options: getPublicKey derives a public key';
    throw new CurvecraftError('INVALID_ARGUMENT', message);
  }
}

function tooLong(name: string, longest: number, length: number | string): CurvecraftError {
  const message = `${name} may have at most ${longest} bytes, but has ${length}`;
  return new CurvecraftError('LIMIT_EXCEEDED', message);
}

/** A copy of the bytes of an option. */
export function copyOption(bytes: Uint8Array, name: string, longest = LONGEST_OPTION): Uint8Array {
  if (byteLength(bytes) > longest) throw tooLong(name, longest, byteLength(bytes));
  return copyBytes(bytes);
}

/** The same for an option that may also be a string. */
export function textOption(value: unknown, name: string, longest = LONGEST_OPTION): Uint8Array {
  if (typeof value === 'string' && value.length > longest) {
    throw tooLong(name, longest, `${value.length} or more`);
  }
  const text = expectText(value, name);
  return copyOption(typeof text === 'string' ? encodeUtf8(text) : text, name, longest);
}
