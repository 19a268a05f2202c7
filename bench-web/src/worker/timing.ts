// Timing that a coarse clock cannot spoil, of results that are known to be right.
import type { Spread } from '../protocol.js';

/** Something to time. */
export interface Task<Output = unknown> {
  /** What an error calls it. */
  name: string;
  /** How many operations one call makes. */
  operations: number;
  /** Makes call number `i`. */
  run(i: number): Output | Promise<Output>;
  /** Whether that call gave the right output. It runs off the clock. */
  check(output: Output, i: number): boolean | Promise<boolean>;
}

/** A batch lasts at least this many steps of the clock. */
const MIN_TICKS = 20;
/** A task is warm once a batch gains less than this on the best before it. */
const WARM_GAIN = 1.05;
const MAX_WARM_BATCHES = 8;

/** Waits for the clock to move, and returns its new reading. */
function nextTick(): number {
  const before = performance.now();
  let now = before;
  while (now === before) now = performance.now();
  return now;
}

/** The smallest step of `performance.now()` in milliseconds. Browsers make it 0.005 to 100. */
export function clockTick(): number {
  const steps = Array.from({ length: 4 }, () => -nextTick() + nextTick());
  return Math.min(...steps);
}

/** `milliseconds`, or longer if the clock is too coarse for that. */
export const batchLength = (milliseconds: number, tick: number) =>
  Math.max(milliseconds, MIN_TICKS * tick);

/** Times one task, batch after batch. Throws if any call gives a wrong output. */
export class Stopwatch {
  #rates: number[] = [];
  #calls = 0;

  constructor(
    private readonly task: Task,
    private readonly milliseconds: number,
  ) {}

  /** Runs batches that do not count, until tables are built and the compiler has settled. */
  async warmUp(maxBatches = MAX_WARM_BATCHES) {
    let best = await this.#batch();
    for (let done = 1; done < maxBatches; done++) {
      const rate = await this.#batch();
      if (done > 1 && rate < best * WARM_GAIN) return;
      best = Math.max(best, rate);
    }
  }

  /** Runs a batch that counts. */
  async round() {
    this.#rates.push(await this.#batch());
  }

  /** Operations a second over the rounds so far. */
  get rate(): Spread {
    const sorted = this.#rates.toSorted((a, b) => a - b);
    const last = sorted.length - 1;
    const median = (sorted[last >> 1] + sorted[(last + 1) >> 1]) / 2;
    return { median, low: sorted[0], high: sorted[last] };
  }

  async #batch(): Promise<number> {
    const { task, milliseconds } = this;
    const outputs: unknown[] = [];
    const start = nextTick();
    let elapsed = 0;
    while (elapsed < milliseconds) {
      const output = task.run(this.#calls + outputs.length);
      outputs.push(output instanceof Promise ? await output : output);
      elapsed = performance.now() - start;
    }
    for (const output of outputs) {
      if (!(await task.check(output, this.#calls++))) {
        throw new Error(`${task.name} gave a wrong result, so it has no time`);
      }
    }
    return (outputs.length * task.operations * 1000) / elapsed;
  }
}
