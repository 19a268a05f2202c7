import type { Relation } from '../../bench/statistics.js';
import type { Counts } from '../types.js';

/** The short name of a paper. */
export type PaperId = 'brumley' | 'gueron-krasnov' | 'king' | 'atay' | 'ternary';

/** A paper whose experiment `runPaper` repeats. */
export interface Paper {
  readonly id: PaperId;
  readonly authors: string;
  readonly title: string;
  /** Its main claim, in a sentence. */
  readonly claim: string;
  /** The prices, in field products, that turn its counts into a {@link Measurement.cost}. */
  readonly prices: Readonly<Partial<Counts>>;
  /** Whose prices those are, if the paper gives none. */
  readonly pricesFrom?: string;
}

/** One side of a comparison, as measured. */
export interface Measurement {
  /** What ran, in a few words. */
  readonly label: string;
  /** The median time of one operation. */
  readonly microseconds: number;
  /** The mean counts of one operation. */
  readonly counts: Counts;
  /** The counts as one number of field products, by the paper's {@link Paper.prices}. */
  readonly cost: number;
  /** The standard deviation of the cost from one scalar to the next. */
  readonly deviation: number;
}

/** A paper's claim beside a measurement. Each ratio is a speed-up: above 1, the candidate wins. */
export interface PaperRow {
  readonly paper: PaperId;
  /** The heading that it shares with its neighbours. */
  readonly experiment: string;
  /** The curve's export name. */
  readonly curve: string;
  readonly candidate: Measurement;
  readonly baseline: Measurement;
  /** The speed-up that the paper claims, or `null` where it gives no figure. */
  readonly claimed: number | null;
  /** The speed-up in time: the median over rounds in which the two sides take turns. */
  readonly timeRatio: number;
  /** Its confidence interval. All the intervals of a paper hold together in 19 runs of 20. */
  readonly timeInterval: readonly [number, number];
  /** What that interval says of the candidate. */
  readonly relation: Relation;
  /** What it says of the paper, or `null` where the paper claims nothing. */
  readonly outcome: Outcome | null;
  /** Whether the outcome is settled, or the relation where there is no outcome. */
  readonly isSettled: boolean;
  /** How often each side was timed. */
  readonly rounds: number;
  /** The speed-up in {@link Measurement.cost}. */
  readonly countRatio: number;
  /** How many of the paper's rows are done, this one included. */
  readonly done: number;
  /** How many rows the paper has on this backend. */
  readonly total: number;
}

/** Options of `runPaper`. */
export interface RunOptions {
  /** The most time for a row, which ends sooner once it is settled. By default 5000. */
  readonly milliseconds?: number;
  /** Ends the run after the current row. So does leaving the loop. */
  readonly signal?: AbortSignal;
}

/** What measurements say of a claim. */
export type Outcome = 'holds' | 'partly holds' | 'does not hold' | 'not settled';

/** One claim of a paper, judged. */
export interface Verdict {
  readonly paper: PaperId;
  /** In plain words. */
  readonly claim: string;
  /** It is `not tested` if this backend cannot run its experiment. */
  readonly outcome: Outcome | 'not tested';
  /** The figures, and what to do if it is not settled. */
  readonly reason: string;
  /** The headings of the rows that test it. */
  readonly experiments: readonly string[];
}
