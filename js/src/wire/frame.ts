// Writes the basic types of `core/protocol/src/wire.rs`.
import { allocate, byteLength, EMPTY, viewBytes } from '../bytes.js';
import { encodeUtf8 } from '../vendor/utf8.js';

/** Room for the answer to any batch of a synchronous call. */
const FIRST_CAPACITY = 1 << 16;
/** A frame that has grown beyond this is not kept. */
const SPARE_CAPACITY = 1 << 20;

/** Up to this length, a loop copies faster than a view can be made. */
const SHORT = 256;

/** No key or signature of any curve has over 255 bytes. A longer one goes empty, which is as bad. */
export const sendable = (value: Uint8Array): Uint8Array =>
  byteLength(value) > 255 ? EMPTY : value;

/** The buffer in which a request is written and its answer read. Past `length` it holds zeros. */
export class Frame {
  buffer: Uint8Array;
  /** How much of it is in use. */
  length = 0;

  constructor(capacity: number = FIRST_CAPACITY) {
    this.buffer = allocate(capacity);
  }

  /** Makes room for `count` more bytes, and for the few that choices and numbers take. */
  #reserve(count: number): void {
    const needed = this.length + count + SHORT;
    if (needed <= this.buffer.length) return;
    const larger = allocate(Math.max(needed, 2 * this.length));
    larger.set(this.view());
    this.view().fill(0);
    this.buffer = larger;
  }

  /** What is in use. */
  view(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  byte(value: number): void {
    this.buffer[this.length++] = value;
  }

  flag(value: boolean): void {
    this.byte(value ? 1 : 0);
  }

  /** Appends a number in four bytes. */
  number(value: number): void {
    for (let shift = 0; shift < 32; shift += 8) this.byte(value >> shift);
  }

  /** Appends `count` bytes of `source` as they are. */
  append(source: Uint8Array, count: number = byteLength(source)): void {
    this.#reserve(count);
    const { buffer, length } = this;
    if (count > SHORT) buffer.set(viewBytes(source, 0, count), length);
    else for (let i = 0; i < count; i++) buffer[length + i] = source[i];
    this.length = length + count;
  }

  /** Appends a byte string, after its length. */
  bytes(value: Uint8Array): void {
    const count = byteLength(value);
    this.number(count);
    this.append(value, count);
  }

  /** The same for a key, a point or a signature. */
  short(value: Uint8Array): void {
    this.bytes(sendable(value));
  }

  /** The same for bytes or a string, which goes as UTF-8. */
  text(value: Uint8Array | string): void {
    const bytes = typeof value === 'string' ? encodeUtf8(value) : value;
    this.bytes(bytes);
    if (bytes !== value) bytes.fill(0);
  }

  optional<T>(value: T | undefined, write: (value: T) => void): void {
    this.flag(value !== undefined);
    if (value !== undefined) write(value);
  }

  list<T>(values: readonly T[], write: (value: T) => void): void {
    this.number(values.length);
    for (const value of values) {
      this.#reserve(0);
      write(value);
    }
  }

  /** Wipes it for the next request. */
  clear(): void {
    this.buffer.fill(0, 0, this.length);
    this.length = 0;
  }
}

/** Wiped frames. A batch fills one while it sends another. */
const spares: Frame[] = [];

/**
 * Does `work` with an empty frame, and wipes it. A call that a getter makes in the middle of another
 * gets a frame of its own.
 */
export function withFrame<Result>(work: (frame: Frame) => Result): Result {
  const frame = spares.pop() ?? new Frame();
  try {
    return work(frame);
  } finally {
    frame.clear();
    if (spares.length < 2 && frame.buffer.length <= SPARE_CAPACITY) spares.push(frame);
  }
}
