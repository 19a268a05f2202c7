// The checks of an OPRF's arguments.
import { byteLength, expectText, isArray, wrongType } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { encodeUtf8 } from '../vendor/utf8.js';

/** RFC 9497 counts the bytes of an input, and the elements of a list, in two bytes. */
const MOST = 65_535;

/** The most bytes in all the inputs of one `finalize`, whose request holds them together. */
export const MOST_INPUT = 1 << 24;

/** The bytes in a text, or for one that is far too long a number that says so. */
export function lengthOf(text: Uint8Array | string): number {
  if (typeof text !== 'string') return byteLength(text);
  return text.length > MOST ? text.length : encodeUtf8(text).fill(0).length;
}

/** Bytes or a string whose length the RFC can count. */
export function expectInput(value: unknown, name: string): Uint8Array | string {
  const text = expectText(value, name);
  if (lengthOf(text) <= MOST) return text;
  throw new CurvecraftError('LIMIT_EXCEEDED', `${name} may have at most ${MOST} bytes`);
}

/** The length of a list. Throws if it is no array, is empty or is too long. */
export function countList(list: unknown, name: string, wanted: string): number {
  if (!isArray(list)) throw wrongType(name, `an array of ${wanted}`, list);
  const count = list.length;
  if (count > 0 && count <= MOST) return count;
  const message = `${name} must have 1 to ${MOST} elements, but has ${count}`;
  throw new CurvecraftError(count ? 'LIMIT_EXCEEDED' : 'INVALID_ARGUMENT', message);
}
