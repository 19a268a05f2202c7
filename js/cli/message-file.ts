import { PIECE, Source } from '../src/api/call.js';
import { readerOf } from './files.js';
import { progress } from './terminal.js';

/** A file up to this length is kept, so that a failure can be explained. */
const MOST_KEPT = 16 << 20;

/** A signed file of any size, which is read once and in pieces. */
export class MessageFile extends Source {
  readonly #read: (most: number) => Uint8Array;
  #kept: Uint8Array[] | undefined = [];
  #length = 0;
  #hasEnded = false;

  constructor(path: string) {
    super();
    this.#read = readerOf(path);
  }

  next(): Uint8Array {
    const piece = this.#read(PIECE);
    this.#hasEnded = piece.length === 0;
    this.#length += piece.length;
    if (this.#length > MOST_KEPT) {
      this.#kept = undefined;
      progress(`Read ${Math.round(this.#length / 2 ** 20)} MiB`);
    }
    this.#kept?.push(Buffer.from(piece));
    return piece;
  }

  /** The pieces that have yet to be read. */
  *rest(): Generator<Uint8Array> {
    while (!this.#hasEnded) yield this.next();
  }

  /** All of it, though a malformed signature is refused after the first piece. */
  wholeIfShort(): Uint8Array | undefined {
    while (this.#kept && !this.#hasEnded) this.next();
    return this.#kept && Buffer.concat(this.#kept);
  }
}
