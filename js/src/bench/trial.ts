// The one way to measure: contestants take turns until a question about them is settled.
import { pause } from '../backend/host.js';
import { wrongType } from '../bytes.js';
import { seeded, shuffled } from './random.js';
import { Rounds } from './rounds.js';
import { type Clock, hostClock, type Task, timeTurn, turnLength } from './stopwatch.js';

/** What a trial is to find out. */
export interface Question<Result> {
  /** How many comparisons the answer rests on. */
  readonly comparisons: number;
  /** Whether it has an answer while some contestants have yet to warm up. */
  readonly answersEarly?: boolean;
  /** The answer so far, and the contestants that it needs more rounds of. */
  answer(rounds: Rounds): { result: Result; open: readonly number[] };
}

/** How a trial is timed. */
export interface TrialOptions {
  /** The milliseconds of a turn, by default 0.25. A coarse clock makes it longer. */
  readonly turn?: number | undefined;
  /** The rounds that everyone runs even past the budget, by default 1. */
  readonly rounds?: number | undefined;
  /** Stands in for `performance.now`. */
  readonly clock?: Clock | undefined;
}

/** Their names. */
export const TRIAL_OPTIONS = ['turn', 'rounds', 'clock'];

/** The usual turn in milliseconds. Most turns this short escape the other programs on a machine. */
const TURN = 0.25;
/** A contestant's usual budget: this many turns, and at least this many milliseconds. */
const [BUDGET_TURNS, LEAST_BUDGET] = [100, 500];
/** A task is warm once two turns in a row gain less than this on the best before them. */
const WARM_GAIN = 1.05;
const MOST_WARM_TURNS = 10;
/** The event loop runs this often, in milliseconds, so that a worker can be stopped. */
const PAUSE_EVERY = 20;
/** The answer so far is reported this often. */
const REPORT_EVERY = 250;
/** The answer is worked out again once the rounds have grown by this factor. */
const LOOK_EVERY = 1.1;

/** Throws `INVALID_ARGUMENT` unless `value` is a positive number. */
export function expectPositive(value: unknown, name: string): number {
  if (typeof value === 'number' && value > 0 && value < Infinity) return value;
  throw wrongType(name, 'a positive number', value);
}

/** A question under way. Each call of `measure` or `finish` adds to the rounds of those before. */
export class Trial<Result> {
  readonly #tasks: readonly Task[];
  readonly #question: Question<Result>;
  readonly #rounds: Rounds;
  readonly #clock: Clock;
  readonly #turn: number;
  readonly #fewest: number;
  readonly #random = seeded(1);
  #done = 0;
  #open: readonly number[];

  constructor(tasks: readonly Task[], question: Question<Result>, options: TrialOptions = {}) {
    const { turn = TURN, rounds = 1, clock = hostClock } = options;
    if (typeof clock !== 'function') throw wrongType('clock', 'a function', clock);
    this.#tasks = tasks;
    this.#question = question;
    this.#rounds = new Rounds(tasks.length, question.comparisons);
    this.#clock = clock;
    this.#turn = expectPositive(turn, 'turn');
    this.#fewest = expectPositive(rounds, 'rounds');
    this.#open = [...tasks.keys()];
  }

  /** Whether more rounds would add nothing. */
  get isSettled(): boolean {
    return this.#open.length === 0;
  }

  /** The usual budget, in milliseconds, for the contestants that are still open. */
  get budget(): number {
    const each = Math.max(LEAST_BUDGET, BUDGET_TURNS * turnLength(this.#turn, this.#clock));
    return each * this.#open.length;
  }

  /**
   * Measures until the question is settled, or until a round ends after `milliseconds`. It yields the
   * answer so far a few times a second, and once more at the end. Leaving the loop stops it.
   */
  async *measure(milliseconds?: number): AsyncGenerator<Result, void> {
    const clock = this.#clock;
    const budget =
      milliseconds === undefined ? this.budget : expectPositive(milliseconds, 'milliseconds');
    const start = clock();
    let [paused, reported] = [start, start];
    for await (const _ of this.#turns(start + budget)) {
      if (clock() - paused < PAUSE_EVERY) continue;
      await pause();
      paused = clock();
      const isCold = this.#rounds.started.length < this.#tasks.length;
      if (paused - reported < REPORT_EVERY || (isCold && !this.#question.answersEarly)) continue;
      yield this.#question.answer(this.#rounds).result;
      reported = clock();
    }
    yield this.#look();
  }

  /** The last answer of `measure`. */
  async finish(milliseconds?: number): Promise<Result> {
    let last!: Result;
    for await (last of this.measure(milliseconds));
    return last;
  }

  /** Takes turns, and yields after each. */
  async *#turns(deadline: number): AsyncGenerator<void, void> {
    for (let cold = this.#rounds.started.length; cold < this.#tasks.length; cold++)
      yield* this.#warmUp(cold, deadline);
    let looked = this.#done;
    while (this.#done < this.#fewest || (!this.isSettled && this.#clock() < deadline)) {
      // In a random order, a disturbance is as likely to hit one contestant as another.
      for (const contestant of shuffled(this.#open, this.#random)) {
        this.#rounds.record(contestant, await this.#time(contestant), this.#done);
        yield;
      }
      if (++this.#done < LOOK_EVERY * looked) continue;
      this.#look();
      looked = this.#done;
    }
  }

  /** Takes turns that do not count, until the compiler has settled or the time is up. */
  async *#warmUp(contestant: number, deadline: number): AsyncGenerator<void, void> {
    let [best, steady] = [Infinity, 0];
    for (let turns = 0; steady < 2 && turns < MOST_WARM_TURNS; turns++) {
      const time = await this.#time(contestant);
      steady = time * WARM_GAIN < best ? 0 : steady + 1;
      best = Math.min(best, time);
      this.#rounds.record(contestant, best);
      yield;
      if (this.#clock() >= deadline) return;
    }
  }

  #time(contestant: number): Promise<number> {
    return timeTurn(this.#tasks[contestant], {
      clock: this.#clock,
      milliseconds: this.#turn,
      // Everyone starts a round on the same input.
      first: this.#done,
      stretch: 1 + this.#random() / 4,
    });
  }

  #look(): Result {
    const { result, open } = this.#question.answer(this.#rounds);
    if (this.#done >= this.#fewest) this.#open = [...new Set(open)];
    return result;
  }
}
