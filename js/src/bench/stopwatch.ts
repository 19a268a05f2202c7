// One turn of one task, timed so that a coarse clock cannot spoil it.
import { CurvecraftError } from '../errors.js';

/** A value, or a promise of it. */
export type Soon<T> = T | Promise<T>;

/** Something to time. */
export interface Task<Output = unknown> {
  /** What an error calls it. */
  readonly name: string;
  /** How many operations one call makes. */
  readonly operations: number;
  /** Makes call number `i`. */
  run(i: number): Soon<Output>;
  /** Whether the call just made gave the right output. It runs off the clock. */
  check?(output: Output, i: number): Soon<boolean>;
}

/** Reads the time in milliseconds. */
export type Clock = () => number;

/** The best clock that the host has. */
export const hostClock: Clock = () => (globalThis.performance ?? Date).now();

/** A turn lasts this many steps of the clock, since browsers move each step by a random amount. */
const FEWEST_STEPS = 20;
/** Its end is known to within one call or one step, so it also has this many of either. */
const RESOLUTION = 50;
/** A clock that has not moved in this many readings never will. */
const PATIENCE = 1e8;

/** Waits for the clock to move, and returns its new reading. */
function nextStep(clock: Clock): number {
  const before = clock();
  for (let readings = 0; readings < PATIENCE; readings++) {
    const now = clock();
    if (now !== before) return now;
  }
  throw new CurvecraftError(
    'UNSUPPORTED',
    'this host’s clock stands still, so nothing can be timed',
  );
}

const steps = /* @__PURE__ */ new WeakMap<Clock, number>();

/** The smallest step of a clock in milliseconds. Browsers make it 0.005 to 100. */
export function clockStep(clock: Clock = hostClock): number {
  const step =
    steps.get(clock) ??
    Math.min(...Array.from({ length: 4 }, () => -nextStep(clock) + nextStep(clock)));
  steps.set(clock, step);
  return step;
}

/** `milliseconds`, or longer if the clock is too coarse for a turn of that length. */
export const turnLength = (milliseconds: number, clock: Clock): number =>
  Math.max(milliseconds, FEWEST_STEPS * clockStep(clock));

async function expectRight(task: Task, output: unknown, i: number): Promise<void> {
  if (!task.check || (await task.check(output, i))) return;
  const message = `${task.name} gave a wrong result, so it has no time`;
  throw new CurvecraftError('BACKEND_UNAVAILABLE', message, { reason: 'wrong-result' });
}

/** How a turn goes. */
export interface Turn {
  readonly clock: Clock;
  readonly milliseconds: number;
  /** The number of its first call. */
  readonly first: number;
  /** A random factor a little above 1 for its length, so that no error of rounding repeats. */
  readonly stretch: number;
}

/** The microseconds of one operation, over one turn. Throws if its last output is wrong. */
export async function timeTurn(task: Task, turn: Turn): Promise<number> {
  const { clock, first, stretch } = turn;
  const [step, length] = [clockStep(clock), stretch * turnLength(turn.milliseconds, clock)];
  // Whatever is built on first use, or has been evicted since the last turn, is built here.
  let output = await task.run(first);
  let [calls, elapsed] = [0, 0];
  const start = nextStep(clock);
  while (elapsed < length || Math.max(calls, elapsed / step) < stretch * RESOLUTION) {
    output = task.run(first + ++calls);
    if (output instanceof Promise) output = await output;
    elapsed = clock() - start;
  }
  await expectRight(task, output, first + calls);
  // On average, half a call or half a step has passed unseen since the clock last moved.
  const unseen = Math.min(step, elapsed / calls) / 2;
  return (1000 * (elapsed + unseen)) / (calls * task.operations);
}
