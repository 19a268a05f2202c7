// What reading and writing keys both check.
import type { Bytes } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import type { Scratch } from './scratch.js';

/** The `INVALID_ARGUMENT` error. */
export function misuse(message: string): CurvecraftError {
  return new CurvecraftError('INVALID_ARGUMENT', message);
}

/** The `INVALID_KEY_FILE` error. */
export function invalidFile(message: string): CurvecraftError {
  return new CurvecraftError('INVALID_KEY_FILE', message);
}

/** The error for a file that leaves open which key is meant. */
export function twoKeys(): CurvecraftError {
  return invalidFile('the file holds two different keys; keep one key in a file');
}

/** Whether two arrays are equal. It looks at every byte, wherever they differ. */
export function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.reduce((any, byte, i) => any | (byte ^ b[i]), 0) === 0;
}

/** A big-endian number in exactly `length` bytes, or `undefined` if it is too large. */
export function toLength(scratch: Scratch, number: Uint8Array, length: number): Bytes | undefined {
  const excess = Math.max(0, number.length - length);
  if (number.subarray(0, excess).reduce((any, byte) => any | byte, 0) !== 0) return undefined;
  const fitted = scratch(length);
  fitted.set(number.subarray(excess), length + excess - number.length);
  return fitted;
}
