import type { Task as Timed } from '../../bench/stopwatch.js';
import { type Question, Trial, type TrialOptions } from '../../bench/trial.js';
import { CurvecraftError } from '../../errors.js';
import { countOperations, withMethod } from '../curve.js';
import { repeated } from '../point.js';
import { countsOf, EVENTS } from '../session.js';
import type { Counts, Point } from '../types.js';
import type { Comparison, Side } from './tasks.js';
import type { Paper, PaperRow } from './types.js';
import { outcomeOf } from './verdicts.js';

/** A timed call goes through this many inputs at most, so that a budget buys enough rounds. */
const MOST_TIMED = 24;

const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value) / values.length;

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
  const some = runs.slice(0, MOST_TIMED);
  const pass = () => {
    for (const run of some) run();
  };
  const timed: Timed = {
    name: label,
    operations: some.length * repetitions,
    run: () => repeated(repetitions, pass),
  };
  return { facts: { label, counts, cost, deviation }, timed };
}

/** The trial of one of a paper's `total` comparisons, whose results it first checks and counts. */
export function trialOf(
  comparison: Comparison,
  paper: Paper,
  place: Pick<PaperRow, 'done' | 'total'>,
  options?: TrialOptions,
): Trial<PaperRow> {
  const { experiment, candidate, baseline, claimed } = comparison;
  const [ours, theirs] = [enter(candidate, paper), enter(baseline, paper)];
  const question: Question<PaperRow> = {
    comparisons: place.total,
    answer(rounds) {
      const { median, low, high, relation } = rounds.speedUp(0, 1);
      const row = {
        ...{ paper: paper.id, experiment, curve: candidate.curve.name, claimed },
        candidate: { ...ours.facts, microseconds: rounds.time(0).median },
        baseline: { ...theirs.facts, microseconds: rounds.time(1).median },
        timeRatio: median,
        timeInterval: [low, high] as const,
        relation,
        rounds: rounds.time(0).rounds,
        countRatio: theirs.facts.cost / ours.facts.cost,
      };
      const outcome = outcomeOf(row);
      const isSettled = (outcome ?? relation) !== 'not settled';
      return { result: { ...row, outcome, isSettled, ...place }, open: isSettled ? [] : [0, 1] };
    },
  };
  return new Trial([ours.timed, theirs.timed], question, options);
}
