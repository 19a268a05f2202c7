import type { Totals } from '../derived/protocol.js';
import type { Counts, OperationCounts } from './types.js';

/** What is counted. */
export const EVENTS: readonly (keyof Counts)[] = [
  'mul',
  'sqr',
  'inv',
  'lookupTables',
  'double',
  'add',
  'triple',
  'frobenius',
];

/** The counts with the value `count(event)` for each event. */
export function countsOf(count: (event: keyof Counts) => number): Counts {
  return Object.fromEntries(EVENTS.map((event) => [event, count(event)])) as Record<
    keyof Counts,
    number
  >;
}

/** One run of `countOperations`. */
export class Session {
  /** The name that the core gave it, which no other thread's shares. */
  readonly name: number;
  readonly #outer: Session | undefined;
  #totals: Counts[] = [0, 1, 2].map(() => countsOf(() => 0));

  /** What it sees, `outer` sees too, and they share their stored tables. */
  constructor(outer: Session | undefined, newName: () => number) {
    this.#outer = outer;
    this.name = outer?.name ?? newName();
  }

  /** Adds what one request has cost. */
  add(totals: Totals): void {
    const more = [totals.main, totals.precomputation, totals.validation];
    this.#totals = this.#totals.map((total, i) =>
      countsOf((event) => total[event] + (more[i][event] >>> 0)),
    );
    this.#outer?.add(totals);
  }

  /** All that it has seen. */
  get counts(): OperationCounts {
    const [main, precomputation, validation] = this.#totals;
    return { ...main, precomputation, validation };
  }
}
