import { CurvecraftError } from '../../errors.js';
import { countOperations, withMethod } from '../curve.js';
import { repeated } from '../point.js';
import { countsOf, EVENTS } from '../session.js';
import type { Counts, Point } from '../types.js';
import type { Comparison, Side } from './tasks.js';
import type { Paper, PaperRow } from './types.js';

/** The time in milliseconds, by the best clock that the host has. */
const now = (): number => (globalThis.performance ?? Date).now();

/** Each side is timed this often, by turns with the other. */
const ROUNDS = 25;
/** Slow work gets fewer rounds, once it has taken this many times as long as it should. */
const OVERRUN = 3;
/** But never fewer than these, whose quartiles would say nothing. */
const FEWEST = 5;

const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value) / values.length;

const quantile = (values: readonly number[], share: number): number =>
  [...values].sort((a, b) => a - b)[Math.round((values.length - 1) * share)];

const median = (values: readonly number[]): number => quantile(values, 0.5);

function spell(result: Point | Uint8Array | boolean): string {
  return `${typeof result === 'object' && 'toBytes' in result ? result.toBytes() : result}`;
}

/** A side that is checked and counted, and can be timed. */
function enter({ label, curve, task }: Side, { prices }: Paper) {
  const runs = task.prepare(curve);
  const expected = task.prepare(withMethod(curve));
  const results = runs.map((run) => spell(run()));
  if (results.some((result, i) => result === 'false' || result !== spell(expected[i]()))) {
    const message = `${label} on ${curve.name} disagrees with the lab's default method: the build is faulty`;
    throw new CurvecraftError('BACKEND_UNAVAILABLE', message);
  }

  const samples: Counts[] = [];
  // Within one outer count, a stored table is built once for all the inputs.
  countOperations(curve, () => {
    for (const run of runs) {
      const { precomputation, ...main } = countOperations(curve, run);
      samples.push(
        countsOf((event) => main[event] + (task.buildsTable ? precomputation[event] : 0)),
      );
    }
  });
  const costs = samples.map((counts) =>
    EVENTS.reduce((sum, event) => sum + counts[event] * (prices[event] ?? 0), 0),
  );
  const cost = mean(costs);
  const deviation = Math.sqrt(mean(costs.map((each) => (each - cost) ** 2)));
  const counts = countsOf((event) => mean(samples.map((sample) => sample[event])));

  const { repetitions = 1 } = task;
  /** The microseconds of one operation, over whole passes through the inputs. */
  const time = (milliseconds: number): number =>
    repeated(repetitions, () => {
      const start = now();
      for (let done = runs.length * repetitions; ; done += runs.length * repetitions) {
        for (const run of runs) run();
        const elapsed = now() - start;
        if (elapsed >= milliseconds) return (1000 * elapsed) / done;
      }
    });
  return { facts: { label, counts, cost, deviation }, time, times: [] as number[] };
}

/** Measures both sides of a comparison in about `milliseconds`, after checking their results. */
export function measure(
  { candidate, baseline }: Comparison,
  paper: Paper,
  milliseconds: number,
): Pick<PaperRow, 'candidate' | 'baseline' | 'timeRatio' | 'timeQuartiles' | 'countRatio'> {
  const [ours, theirs] = [enter(candidate, paper), enter(baseline, paper)];
  const deadline = now() + OVERRUN * milliseconds;
  do {
    for (const { time, times } of [ours, theirs]) times.push(time(milliseconds / ROUNDS / 2));
  } while (ours.times.length < (now() < deadline ? ROUNDS : FEWEST));
  // Neighbours in time ran at the same speed of the machine, which may drift.
  const ratios = ours.times.map((time, round) => theirs.times[round] / time);
  return {
    candidate: { ...ours.facts, microseconds: median(ours.times) },
    baseline: { ...theirs.facts, microseconds: median(theirs.times) },
    timeRatio: median(ratios),
    timeQuartiles: [quantile(ratios, 0.25), quantile(ratios, 0.75)],
    countRatio: theirs.facts.cost / ours.facts.cost,
  };
}
