// The encodings of the lab's requests, which `core/src/lab` describes.
import { EVENT_MEMBERS, type LAB_MEMBERS } from '../derived/protocol.js';
import type { Counts } from './types.js';

/** What a request asks for. */
export type Operation = (typeof LAB_MEMBERS)[number];

/** What is counted, in the order of answers. */
export const EVENTS: readonly (keyof Counts)[] = EVENT_MEMBERS;

/** The counts with the value `count(event)` for each event. */
export function countsOf(count: (event: keyof Counts) => number): Counts {
  return Object.fromEntries(EVENTS.map((event) => [event, count(event)])) as Record<
    keyof Counts,
    number
  >;
}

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

/** A number of a request: its length, then its bytes. */
export function encodeNumber(value: bigint): number[] {
  const bytes = toBytes(value);
  return [bytes.length, ...bytes];
}

/** The marks of a point's first byte: the names of what it keeps after X, Y and Z. */
export const EXTRAS: readonly (readonly string[])[] = [
  [],
  ['ZZ', 'ZZZ'],
  ['W'],
  ['T'],
  [],
  ['ZZZ'],
];

/** An answer that is being read. */
export class Reader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** Whether anything is left. */
  get hasMore(): boolean {
    return this.#at < this.#bytes.length;
  }

  /** One byte. */
  byte(): number {
    return this.#bytes[this.#at++];
  }

  /** A signed integer of `length` bytes, low byte first. */
  #signed(length: number): number {
    let value = 0;
    for (let i = 0; i < length; i++) value |= this.byte() << (8 * (4 - length + i));
    return value >> (8 * (4 - length));
  }

  /** A signed integer of two bytes. */
  short(): number {
    return this.#signed(2);
  }

  /** An unsigned integer of four bytes. */
  word(): number {
    return this.#signed(4) >>> 0;
  }

  /** A count for each event. */
  counts(): Counts {
    return countsOf(() => this.word());
  }

  /** A number. */
  number(): bigint {
    const length = this.byte();
    this.#at += length;
    return toInteger(this.#bytes.subarray(this.#at - length, this.#at));
  }

  /** The bytes of a point. */
  point(): Uint8Array {
    const start = this.#at;
    for (let left = 3 + EXTRAS[this.byte()].length; left > 0; left--) {
      this.#at += 1 + this.#bytes[this.#at];
    }
    return this.#bytes.slice(start, this.#at);
  }

  /** All that is left. */
  rest(): Uint8Array {
    return this.#bytes.slice(this.#at);
  }
}
