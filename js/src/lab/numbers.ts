// Integers as the lab's requests and answers hold them.

/** The length of a non-negative integer in bits. */
export function bitLength(value: bigint): number {
  return value === 0n ? 0 : value.toString(2).length;
}

/** A non-negative integer in big-endian bytes: `length` of them, or else as few as it needs. */
export function toBytes(value: bigint, length = 0): number[] {
  const bytes: number[] = [];
  for (let rest = value; rest > 0n || bytes.length < length; rest >>= 8n)
    bytes.push(Number(rest & 255n));
  return bytes.reverse();
}

/** The integer in big-endian `bytes`. */
export function toInteger(bytes: Uint8Array): bigint {
  return bytes.reduce((value, byte) => (value << 8n) | BigInt(byte), 0n);
}

/** A number of a request. */
export const encodeNumber = (value: bigint): Uint8Array => Uint8Array.from(toBytes(value));
