// Requests and answers as bytes. `core/src/scheme/call.rs` gives their grammar.
import type { Core } from '../backend/core.js';
import { allocate, byteLength, viewBytes } from '../bytes.js';
import { encodeUtf8 } from '../vendor/utf8.js';

/** Room for the answer to any batch of a synchronous call. */
const FIRST_CAPACITY = 1 << 16;
/** A frame that has grown beyond this is not kept. */
const SPARE_CAPACITY = 1 << 20;

/** Up to this length, a loop copies faster than a view can be made. */
const SHORT = 256;

/** The bytes of a record before its result: the outcome, and the result's length. */
export const RECORD_HEAD = 5;

/** The number in the four bytes from `at` on. */
export function numberAt(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
}

/** Where the record at `at` ends. */
export function recordEnd(answer: Uint8Array, at: number): number {
  return at + RECORD_HEAD + numberAt(answer, at + 1);
}

/** The buffer in which a request is written and its answer read. Past `length` it holds zeros. */
export class Frame {
  bytes: Uint8Array = allocate(FIRST_CAPACITY);
  /** How much of it is in use. */
  length = 0;

  /** Makes room for `count` more bytes, and for the few that settings and lengths take. */
  #reserve(count: number): void {
    const needed = this.length + count + SHORT;
    if (needed <= this.bytes.length) return;
    const larger = allocate(Math.max(needed, 2 * this.length));
    larger.set(this.view());
    this.view().fill(0);
    this.bytes = larger;
  }

  /** What is in use. */
  view(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  /** Appends one byte. */
  byte(value: number): void {
    this.bytes[this.length++] = value;
  }

  /** Appends a number in four bytes. */
  number(value: number): void {
    for (let shift = 0; shift < 32; shift += 8) this.byte(value >> shift);
  }

  /** Appends `count` bytes of `source`. */
  append(source: Uint8Array, count: number = byteLength(source)): void {
    this.#reserve(count);
    const { bytes, length } = this;
    if (count > SHORT) bytes.set(viewBytes(source, 0, count), length);
    else for (let i = 0; i < count; i++) bytes[length + i] = source[i];
    this.length = length + count;
  }

  /** Appends a field: a length, then the bytes, which for a string are its UTF-8 form. */
  field(value: Uint8Array | string): void {
    const bytes = typeof value === 'string' ? encodeUtf8(value) : value;
    const count = byteLength(bytes);
    this.number(count);
    this.append(bytes, count);
    if (bytes !== value) bytes.fill(0);
  }

  /** Appends a field of `count` zeros, and returns them to be filled. */
  blankField(count: number): Uint8Array {
    this.#reserve(count);
    this.number(count);
    this.length += count;
    return this.bytes.subarray(this.length - count, this.length);
  }

  /** Sends the request, and returns the buffer, which its answer then fills up to `length`. */
  send(core: Core, table?: Uint8Array): Uint8Array {
    const answer = core.call(this.bytes, this.length, table);
    if (typeof answer !== 'number') this.bytes = answer;
    this.length = typeof answer === 'number' ? answer : answer.length;
    return this.bytes;
  }

  /** Wipes it for the next request. */
  clear(): void {
    this.bytes.fill(0, 0, this.length);
    this.length = 0;
  }
}

/** Wiped frames. A batch fills one while it sends another. */
const spares: Frame[] = [];

/**
 * An empty frame, to be given to {@link releaseFrame} in a `finally`. A call that a getter makes in
 * the middle of another gets a frame of its own.
 */
export function takeFrame(): Frame {
  return spares.pop() ?? new Frame();
}

/** Wipes a frame and keeps it for the next call. */
export function releaseFrame(frame: Frame): void {
  frame.clear();
  if (spares.length < 2 && frame.bytes.length <= SPARE_CAPACITY) spares.push(frame);
}

/** Does `work` with an empty frame, and wipes it. */
export function withFrame<Result>(work: (frame: Frame) => Result): Result {
  const frame = takeFrame();
  try {
    return work(frame);
  } finally {
    releaseFrame(frame);
  }
}
