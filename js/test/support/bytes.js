// Bytes, numbers and seeded randomness, in Node and in browsers.

export const toHex = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

export const fromHex = (hex) =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

export const utf8 = (text) => new TextEncoder().encode(text);

export const toBigInt = (bytes) => BigInt(`0x0${toHex(bytes)}`);

export const bitLength = (number) => (number === 0n ? 0 : number.toString(2).length);

/** `number` in exactly `length` big-endian bytes. */
export function toBytes(number, length) {
  if (number >> BigInt(8 * length) !== 0n) throw new RangeError(`${number} needs more bytes`);
  return fromHex(number.toString(16).padStart(2 * length, '0'));
}

/** Joins byte arrays and lists of bytes. */
export const concat = (...parts) => Uint8Array.from(parts.flatMap((part) => [...part]));

/** A copy of `bytes` with one bit turned over. */
export function flipBit(bytes, bit) {
  const copy = Uint8Array.from(bytes);
  copy[bit >> 3] ^= 1 << (bit & 7);
  return copy;
}

/** [0, 1, ..., count − 1], through `make`. */
export const times = (count, make = (i) => i) => Array.from({ length: count }, (_, i) => make(i));

/** A repeatable source of test data: Marsaglia's xorshift, seeded by a label. */
export function seeded(label) {
  let state = utf8(label).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 1) | 1;
  const word = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.imul(state, 0x2545f491) >>> 0;
  };
  const bytes = (length) => new Uint8Array(length).map(() => word() >>> 24);
  return {
    bytes,
    /** An integer in [0, bound − 1]. */
    index: (bound) => Math.floor((word() / 2 ** 32) * bound),
    /** A bigint in [1, bound − 2], which suits every curve as a secret key. */
    scalar: (bound) => (toBigInt(bytes((bitLength(bound) >> 3) + 9)) % (bound - 2n)) + 1n,
  };
}
