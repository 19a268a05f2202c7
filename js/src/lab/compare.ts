// One operation by several methods: which is fastest, and what each costs in counts.
import { pause } from '../backend/host.js';
import type { Subject } from '../bench/library.js';
import type { Ranking } from '../bench/rounds.js';
import type { SpeedUp } from '../bench/statistics.js';
import type { Task } from '../bench/stopwatch.js';
import { Workload } from '../bench/tasks.js';
import { type Question, TRIAL_OPTIONS, Trial, type TrialOptions } from '../bench/trial.js';
import { wrongType } from '../bytes.js';
import { expectChoice, expectOptions } from '../options.js';
import { countOperations, type LabCurve, withMethod } from './curve.js';
import { ready } from './service.js';
import { countsOf } from './session.js';
import type { Counts, Method, MethodOptions, OperationCounts } from './types.js';

const OPERATIONS = ['keygen', 'ecdh', 'sign', 'verify'] as const;

/** Few enough that the shortest turn goes through them all. */
const INPUTS = 8;

/** How one method did. */
export interface MethodResult {
  readonly method: Method;
  /** The mean of one operation. `precomputation` is the whole cost of the stored tables. */
  readonly counts: OperationCounts;
  /** The best method's median time, times this one's ratio to it in the rounds that both ran. */
  readonly microseconds: number;
  /** How often it was timed. A method that has lost is timed no more. */
  readonly rounds: number;
  /** Its speed-up over the tuned path, if a tuned curve was given. */
  readonly overTuned?: SpeedUp;
}

/** The state of a trial of methods. */
export interface MethodStandings {
  /** Those that have a time so far, in the order given. */
  readonly methods: readonly MethodResult[];
  /** Its members are places in `methods`. */
  readonly best: Ranking;
  /** The microseconds of the tuned path, which is no candidate for the best. */
  readonly tuned?: number;
}

function meanCounts(curve: LabCurve, run: (i: number) => unknown): OperationCounts {
  const { precomputation, validation, ...main } = countOperations(curve, () => {
    for (let i = 0; i < INPUTS; i++) run(i);
  });
  const mean = (total: Counts) => countsOf((event) => Math.round(total[event] / INPUTS));
  return { ...mean(main), precomputation, validation: mean(validation) };
}

/** The contestants are the tuned path, if there is one, and then the methods. */
function questionOf(
  facts: readonly Pick<MethodResult, 'method' | 'counts'>[],
  hasTuned: boolean,
): Question<MethodStandings> {
  const first = hasTuned ? 1 : 0;
  return {
    comparisons: facts.length - 1 + first * facts.length,
    answersEarly: true,
    answer(rounds) {
      const field = rounds.started.slice(first);
      const { outcome, members, open } = rounds.rank(field);
      const [leader = 0] = members;
      const anchor = rounds.time(leader).median;
      // Medians of different rounds do not compare, since the machine's speed drifts.
      const levelled = (i: number) => anchor * rounds.speedUp(leader, i).median;
      const methods = field.map((i) => ({
        ...facts[i - first],
        microseconds: levelled(i),
        rounds: rounds.time(i).rounds,
        ...(hasTuned && { overTuned: rounds.speedUp(i, 0) }),
      }));
      const best: Ranking = {
        outcome: field.length < facts.length ? 'not settled' : outcome,
        members: members.map((i) => i - first),
      };
      const result = { methods, best, ...(hasTuned && { tuned: levelled(0) }) };
      // Every method has rounds enough for an interval against the tuned path, and that runs beside them.
      open.push(...field.filter((i) => rounds.time(i).low === 0));
      return { result, open: hasTuned && open.length > 0 ? [0, ...open] : open };
    },
  };
}

/**
 * A trial of one operation by each of some methods, on the same inputs in every run. A tuned `curve`
 * is timed beside them and checks their outputs; for any other, the lab's default method checks them.
 *
 * @example
 * const trial = await methodTrial(p256, 'ecdh', listMethods(p256));
 * const { methods, best } = await trial.finish();
 */
export async function methodTrial(
  curve: Subject | string,
  operation: (typeof OPERATIONS)[number],
  methods: readonly MethodOptions[],
  options?: TrialOptions,
): Promise<Trial<MethodStandings>> {
  expectChoice(operation, 'operation', OPERATIONS);
  expectOptions(options, TRIAL_OPTIONS);
  if (!Array.isArray(methods) || methods.length === 0)
    throw wrongType('methods', 'an array of at least one method', methods);
  const base = withMethod(curve as LabCurve);
  const tuned = (curve as { constantTime?: boolean }).constantTime ? (curve as Subject) : undefined;
  await ready();
  // The lab's signatures repeat from run to run. One public key serves throughout, and so does its table.
  const workload = new Workload({ ...(tuned ?? base), sign: base.sign }, operation, {
    items: INPUTS,
    fixed: operation === 'verify' ? 'own' : operation === 'ecdh' ? 'peer' : undefined,
  });
  const tasks: Task[] = tuned ? [await workload.taskOf('the tuned path', tuned)] : [];
  const facts = [];
  for (const options of methods) {
    await pause();
    const own = withMethod(base, options);
    const { method } = own;
    const name = `${method.multiplier} in ${method.coordinates} coordinates`;
    const task = await workload.taskOf(name, own);
    // Every method is counted on the same keys, where keygen would draw its own.
    const derive = (i: number) => own.getPublicKey(workload.inputs[i].own().secretKey);
    facts.push({ method, counts: meanCounts(own, operation === 'keygen' ? derive : task.run) });
    tasks.push(task);
  }
  return new Trial(tasks, questionOf(facts, tuned !== undefined), options);
}
