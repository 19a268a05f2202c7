// What both machines compute on: rows of bytes, each a number or a symbol of some domain.
import { demand } from '../refusal.js';

/** @typedef {number | object} Byte */
/** @typedef {Byte[]} Bytes Little-endian. */
/** @typedef {keyof typeof CONCRETE} Operation */
/**
 * A meaning for symbolic bytes. `apply` gives as many bytes as `a` has. A shift's count is known.
 * @typedef {object} Domain
 * @property {(operation: Operation, a: Bytes, b: Bytes) => Bytes} apply
 * @property {(a: Bytes, size: number) => Bytes} extend With the sign.
 * @property {(table: Bytes, indices: Bytes) => Bytes} [lookUp] In a table of 16 entries.
 */

/** @type {(bytes: Bytes) => bytes is number[]} */
export const isKnown = (bytes) => bytes.every((byte) => typeof byte === 'number');

/** @type {(value: bigint | number, size: number) => number[]} */
export const bytesOf = (value, size) =>
  Array.from({ length: size }, (_, i) => Number((BigInt(value) >> BigInt(8 * i)) & 255n));

/** @type {(bytes: Bytes) => bigint} */
export function numberIn(bytes) {
  demand(isKnown(bytes), 'a branch, an address or a count depends on an operand');
  return bytes.reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
}

/** @type {(bytes: Bytes) => bigint} */
export const signedIn = (bytes) => BigInt.asIntN(8 * bytes.length, numberIn(bytes));

/** @type {(bytes: Bytes, size: number) => Bytes} */
export const padded = (bytes, size) => [...bytes, ...bytesOf(0, size - bytes.length)];

/** @type {<T>(row: T[], size: number) => T[][]} */
export const lanesOf = (row, size) =>
  Array.from({ length: row.length / size }, (_, i) => row.slice(i * size, (i + 1) * size));

/** @satisfies {Record<string, (a: Bytes, b: Bytes) => bigint>} */
const CONCRETE = {
  add: (a, b) => numberIn(a) + numberIn(b),
  sub: (a, b) => numberIn(a) - numberIn(b),
  mul: (a, b) => numberIn(a) * numberIn(b),
  and: (a, b) => numberIn(a) & numberIn(b),
  or: (a, b) => numberIn(a) | numberIn(b),
  xor: (a, b) => numberIn(a) ^ numberIn(b),
  shl: (a, b) => numberIn(a) << numberIn(b),
  shr_u: (a, b) => numberIn(a) >> numberIn(b),
  shr_s: (a, b) => signedIn(a) >> numberIn(b),
};

/** @param {string} name @returns {name is Operation} */
export const isOperation = (name) => Object.hasOwn(CONCRETE, name);

/** @type {(domain: Domain, operation: Operation, a: Bytes, b: Bytes) => Bytes} */
export const compute = (domain, operation, a, b) =>
  isKnown(a) && isKnown(b)
    ? bytesOf(CONCRETE[operation](a, b), a.length)
    : domain.apply(operation, a, b);

/** @type {(domain: Domain, a: Bytes, size: number) => Bytes} */
export const extended = (domain, a, size) =>
  isKnown(a) ? bytesOf(signedIn(a), size) : domain.extend(a, size);

/** A kernel's memory: constants, operands that it may read, and results and a stack that it may write. */
export class Memory {
  /** @type {Map<number, Byte>} */
  #bytes = new Map();
  /** @type {[number, number][]} */
  #writable = [];
  #next = 2 ** 30;

  /** @param {(address: number) => number | undefined} constantAt */
  constructor(constantAt) {
    this.constantAt = constantAt;
  }

  /** The address of these bytes. @param {Bytes} bytes */
  operand(bytes) {
    this.#next += 2 ** 20;
    for (const [i, byte] of bytes.entries()) this.#bytes.set(this.#next + i, byte);
    return this.#next;
  }

  /** The address of bytes that must be written before they are read. @param {number} size */
  room(size) {
    const start = this.operand([]);
    this.#writable.push([start, start + size]);
    return start;
  }

  /** @param {number} address @param {number} size @returns {Bytes} */
  load(address, size) {
    return Array.from({ length: size }, (_, i) => {
      const byte = this.#bytes.get(address + i) ?? this.constantAt(address + i);
      demand(byte !== undefined, 'it reads memory that holds nothing');
      return byte;
    });
  }

  /** @param {number} address @param {Bytes} bytes */
  store(address, bytes) {
    const fits = this.#writable.some(
      ([from, to]) => address >= from && address + bytes.length <= to,
    );
    demand(fits, 'it writes outside its result and its stack');
    for (const [i, byte] of bytes.entries()) this.#bytes.set(address + i, byte);
  }
}
