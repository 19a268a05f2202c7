// Just enough DER to write signatures, well or badly, and to read OpenSSL's parameters.
import { bitLength, concat, toBytes } from './bytes.js';

/** A tag, the shortest form of a length, and the contents. */
export function element(tag, ...parts) {
  const body = concat(...parts);
  const length = toBytes(BigInt(body.length), body.length < 256 ? 1 : 2);
  return concat([tag], body.length < 128 ? [] : [0x80 + length.length], length, body);
}

/** The contents of an INTEGER that is not negative. */
export const magnitude = (number) => toBytes(number, (bitLength(number) >> 3) + 1);

export const integer = (number) => element(2, magnitude(number));

export const derSignature = (r, s) => element(0x30, integer(r), integer(s));

/** The elements in `bytes`: an array for a SEQUENCE, the contents for any other. */
export function parse(bytes) {
  if (bytes.length === 0) return [];
  const start = 2 + (bytes[1] < 128 ? 0 : bytes[1] - 128);
  const length = start === 2 ? bytes[1] : bytes.subarray(2, start).reduce((a, b) => a * 256 + b);
  const body = bytes.subarray(start, start + length);
  return [bytes[0] === 0x30 ? parse(body) : body, ...parse(bytes.subarray(start + length))];
}
