// Reads the basic types of `core/protocol/src/wire.rs`.
import { allocate, type Bytes } from '../bytes.js';
import { decodeUtf8 } from '../vendor/utf8.js';

/** Up to this length, a copy lives in the engine's own heap. */
const SMALL = 64;

/** An answer that is being read. What it gives shares no memory with the answer. */
export class Reader {
  readonly #bytes: Uint8Array;
  #at = 0;
  /** Where the current record ends. */
  #end = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** Enters a record, whose length comes next. */
  enterRecord(): void {
    const length = this.number();
    this.#end = this.#at + length;
  }

  /** Skips what is left of that record. */
  leaveRecord(): void {
    this.#at = this.#end;
  }

  /** The next byte, which is not taken. */
  peek(): number {
    return this.#bytes[this.#at];
  }

  byte(): number {
    return this.#bytes[this.#at++];
  }

  flag(): boolean {
    return this.byte() !== 0;
  }

  /** A signed number of four bytes. */
  number(): number {
    return this.byte() | (this.byte() << 8) | (this.byte() << 16) | (this.byte() << 24);
  }

  #take(count: number): Bytes {
    const start = this.#at;
    this.#at += count;
    if (count <= SMALL) return this.#bytes.slice(start, this.#at);
    return allocate(this.#bytes.subarray(start, this.#at));
  }

  /** A byte string, after its length. */
  bytes(): Bytes {
    return this.#take(this.number());
  }

  /** All that is left of the record. */
  rest(): Bytes {
    return this.#take(this.#end - this.#at);
  }

  text(): string {
    const bytes = this.bytes();
    const text = decodeUtf8(bytes);
    bytes.fill(0);
    return text;
  }

  optional<T>(read: () => T): T | undefined {
    return this.flag() ? read() : undefined;
  }

  list<T>(read: () => T): T[] {
    return Array.from({ length: this.number() }, read);
  }
}
