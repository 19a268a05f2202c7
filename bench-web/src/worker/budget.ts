// Shares one budget of time among the trials of a benchmark.
import { clockStep, type Trial } from 'curvecraft/bench';
import type { Emit, Ending, Progress } from '../protocol.js';

/** A clock with coarser steps than this, in milliseconds, needs longer turns, and so gets more time. */
const FINE_STEP = 0.25;

/** A trial, and how to tell the page of it. */
export interface Entry<Answer, Result> {
  /** Called when its first turn comes. */
  prepare(): Promise<{ trial: Trial<Answer>; kernels: string[] }>;
  describe(answer: Answer): { doing: string; result: Result };
}

/** What a benchmark emits. */
export type Update<Result> = Progress & { result: Result };

/** This worker's benchmark, which goes on from where it stopped. */
let resume: (emit: Emit<Update<unknown>>) => Promise<Ending>;

/**
 * Measures for about `each` milliseconds a trial. The time that one leaves goes to those after it, and
 * then to those that are still open.
 */
export function measureAll<Answer, Result>(
  entries: Entry<Answer, Result>[],
  each: number,
  emit: Emit<Update<Result>>,
): Promise<Ending> {
  const tick = clockStep();
  const budget = entries.length * each * Math.max(1, tick / FINE_STEP);
  const prepared = new Map<object, Awaited<ReturnType<(typeof entries)[0]['prepare']>>>();
  const stillOpen = () => entries.filter((entry) => !prepared.get(entry)?.trial.isSettled);

  async function spend(emit: Emit<Update<Result>>): Promise<Ending> {
    const [start, atFirst] = [performance.now(), stillOpen().length];
    const left = () => start + budget - performance.now();
    for (let open = stillOpen(); open.length > 0 && left() > 0; open = stillOpen()) {
      for (const [i, entry] of open.entries()) {
        if (prepared.has(entry) && left() <= 0) break;
        const { trial, kernels } = prepared.get(entry) ?? (await entry.prepare());
        prepared.set(entry, { trial, kernels });
        for await (const answer of trial.measure(Math.max(1, left() / (open.length - i)))) {
          const spent = budget - left();
          const progress = Math.min(1, Math.max(spent / budget, 1 - stillOpen().length / atFirst));
          emit({ progress, spent, budget, kernels, tick, ...entry.describe(answer) });
        }
      }
    }
    return { open: stillOpen().length, total: entries.length, budget };
  }

  resume = spend;
  return spend(emit);
}

/** Spends the same budget again on the trials that are not settled. */
export const more = (_order: null, emit: Emit<Update<unknown>>) => resume(emit);
