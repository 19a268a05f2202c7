import { countsOf, Reader } from './protocol.js';
import type { Counts, OperationCounts } from './types.js';

/** The bytes that counting adds to an answer: three sets of counts. */
export const COUNTS_LENGTH = 96;

/** One run of `countOperations`. */
export class Session {
  /** The name that the core gave it, which no other thread's shares. */
  readonly name: Uint8Array;
  readonly #outer: Session | undefined;
  #totals: Counts[] = [0, 1, 2].map(() => countsOf(() => 0));

  /** What it sees, `outer` sees too, and they share their stored tables. */
  constructor(outer: Session | undefined, newName: () => Uint8Array) {
    this.#outer = outer;
    this.name = outer?.name ?? newName();
  }

  /** Adds the counts at the end of an answer. */
  add(bytes: Uint8Array): void {
    const reader = new Reader(bytes);
    this.#totals = this.#totals.map((total) => {
      const more = reader.counts();
      return countsOf((event) => total[event] + more[event]);
    });
    this.#outer?.add(bytes);
  }

  /** All that it has seen. */
  get counts(): OperationCounts {
    const [main, precomputation, validation] = this.#totals;
    return { ...main, precomputation, validation };
  }
}
