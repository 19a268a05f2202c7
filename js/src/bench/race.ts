// Races: one contestant of ours against its peers.
import { expectOptions } from '../options.js';
import type { Library, Subject } from './library.js';
import type { Operation } from './operations.js';
import type { Ranking, Time } from './rounds.js';
import type { Estimate, SpeedUp } from './statistics.js';
import type { Task } from './stopwatch.js';
import { Workload } from './tasks.js';
import { expectPositive, TRIAL_OPTIONS, Trial, type TrialOptions } from './trial.js';

/** How one contestant of a race did. */
export interface Lane {
  readonly name: string;
  readonly time: Time;
  /** How many times as fast the first contestant is as this one. The first has none. */
  readonly lead?: SpeedUp;
}

/** The state of a race. */
export interface Standings {
  /** In the order given. */
  readonly lanes: readonly Lane[];
  readonly best: Ranking<string>;
  /** Whether `best` and every `lead` are settled, and as precise as was asked. */
  readonly isSettled: boolean;
}

/** The options of `raceTasks`. */
export interface RaceTaskOptions extends TrialOptions {
  /** Also goes on until the first time and every lead are known to within this share, such as 0.05. */
  readonly within?: number | undefined;
}

/** The options of `race`. */
export interface RaceOptions extends RaceTaskOptions {
  /** The items of an `Each` call, by default 256. */
  readonly items?: number | undefined;
}

/** Long enough that a library in JavaScript pays for its garbage. */
const TURN = 10;

/** A race of any tasks, each of which is compared with the first. */
export function raceTasks(tasks: readonly Task[], options?: RaceTaskOptions): Trial<Standings> {
  const known = [...TRIAL_OPTIONS, 'within'];
  const { within, turn = TURN, ...timing } = expectOptions(options, known) as RaceTaskOptions;
  const reach = within === undefined ? Infinity : 1 + expectPositive(within, 'within');
  const isPrecise = ({ low, median, high }: Estimate) =>
    Math.max(high / median, median / low) <= reach;

  return new Trial(
    tasks,
    {
      // Every pair, and the first one's time.
      comparisons: (tasks.length * (tasks.length - 1)) / 2 + 1,
      answer(rounds) {
        const { outcome, members, open } = rounds.rank(rounds.started);
        const lanes = rounds.started.map((i): Lane => {
          const [name, time] = [tasks[i].name, rounds.time(i)];
          if (i === 0) {
            if (time.low === 0 || !isPrecise(time)) open.push(0);
            return { name, time };
          }
          const lead = rounds.speedUp(0, i);
          if (lead.relation === 'not settled' || !isPrecise(lead)) open.push(0, i);
          return { name, time, lead };
        });
        const best = { outcome, members: members.map((i) => tasks[i].name) };
        return { result: { lanes, best, isSettled: open.length === 0 }, open };
      },
    },
    { ...timing, turn },
  );
}

/**
 * A race of one of our curves, whose lane is called `curvecraft`, against each of the `peers` that has
 * the operation. All get the same inputs, and our curve checks their outputs.
 *
 * @example
 * const trial = await race(p256, 'sign', { WebCrypto: await webCrypto(p256) });
 * const { lanes, best } = await trial.finish();
 */
export async function race(
  curve: Subject,
  operation: Operation,
  peers: Readonly<Record<string, Library | undefined>> = {},
  options?: RaceOptions,
): Promise<Trial<Standings>> {
  const known = [...TRIAL_OPTIONS, 'within', 'items'];
  const { items, ...rest } = expectOptions(options, known) as RaceOptions;
  if (items !== undefined) expectPositive(items, 'items');
  const workload = new Workload(curve, operation, { items });
  const tasks: Task[] = [];
  for (const [name, library] of Object.entries({ curvecraft: curve, ...peers })) {
    if (library && workload.admits(library)) tasks.push(await workload.taskOf(name, library));
  }
  return raceTasks(tasks, rest);
}
