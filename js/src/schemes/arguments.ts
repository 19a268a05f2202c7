// The checks of arguments and options that several schemes share.
import type { Call } from '../api/call.js';
import type { Message } from '../api/types.js';
import { byteLength, copyBytes, EMPTY, expectBytes, expectText } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { drawSeed } from '../random.js';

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

/** A message of a call. */
export function expectMessage(call: Call<unknown>, value: unknown): Message {
  if (typeof value === 'string' && value === call.wellFormed) return value;
  const message = expectText(value, 'message');
  if (typeof message === 'string') call.wellFormed = message;
  return message;
}

/** Refuses what `keygen` was given, unless it is the index that `Array.from` and `map` pass. */
export function refuseSeed(unwanted: unknown): void {
  // Elsewhere a seed makes the key repeatable, so to ignore one would lose its owner a key.
  if (typeof unwanted === 'string' || (typeof unwanted === 'object' && unwanted !== null)) {
    const message = 'keygen takes no seed and no options: getPublicKey derives a public key';
    throw new CurvecraftError('INVALID_ARGUMENT', message);
  }
}

/** A copy of the bytes of an option. */
export function copyOption(bytes: Uint8Array, name: string): Uint8Array {
  const length = byteLength(bytes);
  if (length <= LONGEST_OPTION) return copyBytes(bytes);
  const message = `${name} may have at most ${LONGEST_OPTION} bytes, but has ${length}`;
  throw new CurvecraftError('LIMIT_EXCEEDED', message);
}

/**
 * The settings `numbered` and `entropy`, for the option `extraEntropy`. Read it after all others, so
 * that no error leaves a copy behind.
 */
export function entropySettings(value: unknown): [boolean, Uint8Array] {
  if (value === true) return [true, drawSeed()];
  if (value === undefined || value === false) return [false, EMPTY];
  const bytes = expectBytes(value, 'extraEntropy', 'a boolean or a Uint8Array');
  return [false, copyOption(bytes, 'extraEntropy')];
}
