// elliptic's many spellings of bytes and numbers. Where it would read nonsense, these throw.
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import BN from 'bn.js';

/** Bytes, or a string in some encoding. */
export type Data = ArrayLike<number> | string;
/** A number: big-endian bytes, a string of digits, a bn.js number or a plain one. */
export type Numeric = Data | BN | number;

/** The error for a part of elliptic that is left out. */
export const unsupported = (what: string): Error =>
  new Error(`curvecraft-elliptic does not support ${what}`);

/** A function that throws that error. */
export function refusing(what: string): () => never {
  // Not an arrow, so that `new` gives the same error.
  return function refuse() {
    throw unsupported(what);
  };
}

/** A class that may also be called without `new`. */
export const callable = <T extends new (...given: never[]) => object>(type: T): T =>
  new Proxy(type, { apply: (target, _, given) => new target(...(given as never[])) });

export function assert(condition: unknown, message = 'Assertion failed'): asserts condition {
  if (!condition) throw new Error(message);
}

function fromHex(text: string): Uint8Array {
  const digits = text.replace(/[\s:]/g, '');
  assert(/^[\da-f]*$/i.test(digits), 'expected hexadecimal digits, with no 0x');
  return hexToBytes(digits.length % 2 ? `0${digits}` : digits);
}

/**
 * The bytes, which may be the caller's own, even a Buffer, whose `slice` does not copy.
 * A string that is not `hex` gives its code units, of one or two bytes.
 */
export function toBytes(data: Data, encoding?: string | null): Uint8Array {
  if (data instanceof Uint8Array) return data;
  if (typeof data !== 'string') {
    const list = Array.from(data);
    assert(
      typeof data.length === 'number' && list.every((byte) => (byte & 255) === byte),
      'expected bytes',
    );
    return Uint8Array.from(list);
  }
  if (encoding === 'hex') return fromHex(data);
  const units = data.split('').map((letter) => letter.charCodeAt(0));
  return Uint8Array.from(units.flatMap((unit) => (unit > 255 ? [unit >> 8, unit] : unit)));
}

/** A number's big-endian bytes. A string is in `base`, and `le` reverses bytes. */
export function numberToBytes(value: Numeric, base: string | number = 16): Uint8Array {
  if (typeof value === 'string' && base !== 16 && base !== 'hex') {
    assert(base === 10 && /^\d+$/.test(value), 'expected a number in base 10 or 16');
    return numberToBytes(new BN(value, 10));
  }
  if (typeof value !== 'number' && !BN.isBN(value)) {
    return base === 'le' ? new Uint8Array(toBytes(value)).reverse() : toBytes(value, 'hex');
  }
  const number = new BN(value) as BN & { red?: unknown; fromRed(): BN };
  assert(!number.isNeg(), 'expected a number that is not negative');
  return (number.red ? number.fromRed() : number).toArrayLike(Uint8Array as never) as Uint8Array;
}

/** A copy of a big-endian number in exactly `length` bytes, if it fits. */
export function fit(bytes: Uint8Array, length: number): Uint8Array | undefined {
  const excess = Math.max(0, bytes.length - length);
  if (excess > 0 && bytes.subarray(0, excess).some(Boolean)) return undefined;
  const fitted = new Uint8Array(length);
  fitted.set(excess > 0 ? bytes.subarray(excess) : bytes, length + excess - bytes.length);
  return fitted;
}

export const toHex = (bytes: ArrayLike<number>): string => bytesToHex(toBytes(bytes));

/** It reads all of both, if they have one length. */
export const equalBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.reduce((difference, byte, i) => difference | (byte ^ b[i]), 0) === 0;

/** Hexadecimal if `encoding` is `hex`, and else a plain array. */
export const encode = (bytes: Uint8Array, encoding?: unknown): string | number[] =>
  encoding === 'hex' ? toHex(bytes) : Array.from(bytes);
