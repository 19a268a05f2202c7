import type { Core } from '../backend/core.js';
import { byteLength, viewBytes } from '../bytes.js';

/** Room for any request of a curve, and for any answer: the longest is a prepared key's table. */
const CAPACITY = 256 * 1024;

/** Up to this length, a loop copies faster than a view can be made. */
const SHORT = 256;

let encoder: TextEncoder | undefined;

/** The UTF-8 encoder, made on first use. */
export function utf8(): TextEncoder {
  encoder ??= new TextEncoder();
  return encoder;
}

/** The buffer in which a request is written and its answer read. Past `length` it holds zeros. */
export class Frame {
  readonly bytes = new Uint8Array(CAPACITY);
  /** How much of it is in use. */
  length = 0;

  /** Appends one byte. */
  byte(value: number): void {
    this.bytes[this.length++] = value;
  }

  /** Appends `count` bytes of `source`. */
  append(source: Uint8Array, count: number = byteLength(source)): void {
    const { bytes, length } = this;
    if (count > SHORT) bytes.set(viewBytes(source, 0, count), length);
    else for (let i = 0; i < count; i++) bytes[length + i] = source[i];
    this.length = length + count;
  }

  /** Appends a field: a length below 65,536 in two bytes, then the bytes. */
  field(source: Uint8Array, count: number = byteLength(source)): void {
    this.byte(count);
    this.byte(count >> 8);
    this.append(source, count);
  }

  /** Appends a field of `count` zeros, and returns them to be filled. */
  blankField(count: number): Uint8Array {
    this.byte(count);
    this.byte(count >> 8);
    this.length += count;
    return this.bytes.subarray(this.length - count, this.length);
  }

  /** Appends a field with the UTF-8 form of `text`. */
  textField(text: string): void {
    const start = this.length;
    const { written } = utf8().encodeInto(text, this.bytes.subarray(start + 2));
    this.byte(written);
    this.byte(written >> 8);
    this.length += written;
  }

  /** Sends the request. Its answer then fills the frame up to `length`. */
  send(core: Core, table?: Uint8Array): void {
    const answer = core.call(this.bytes, this.length, table);
    if (typeof answer !== 'number') throw new RangeError('an answer is longer than its frame');
    this.length = answer;
  }

  /** Wipes it for the next request. */
  clear(): void {
    this.bytes.fill(0, 0, this.length);
    this.length = 0;
  }
}

/** Wiped frames. A long message needs a second while the first is held. */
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
  if (spares.length < 2) spares.push(frame);
}
