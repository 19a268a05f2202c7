// One operation in every coordinate system with every multiplier: its counts and its time.
import {
  type Counts,
  countOperations,
  type LabCurve,
  listMethods,
  type OperationCounts,
  withMethod,
} from 'curvecraft/lab';
import { COUNTS, isRaced, keysOf, type LabId, offers } from '../catalogue.js';
import { applies, type Cell, type GridOrder, methodOf, ROUNDS } from '../coordinates/model.js';
import type { Emit, Progress, Spread } from '../protocol.js';
import { makeInputs } from './inputs.js';
import { openLab } from './lab.js';
import { libraryOf, singleTask } from './tasks.js';
import { batchLength, clockTick, Stopwatch, type Task } from './timing.js';
import { openTuned } from './tuned.js';

const INPUTS = 8;
const COUNTED_CALLS = 4;
const BATCH_MILLISECONDS = 8;
/** The cells share their code, so all but the first are soon warm. */
const WARM_BATCHES = 2;

/** A curve's family and its valid pairs of coordinate system and multiplier. */
export async function methods(id: LabId) {
  const curve = await openLab(id);
  return { family: curve.params.type, pairs: listMethods(curve) };
}

const inMicroseconds = ({ median, low, high }: Spread): Spread => ({
  median: 1e6 / median,
  low: 1e6 / high,
  high: 1e6 / low,
});

function meanCounts(curve: LabCurve, run: Task['run']): OperationCounts {
  const samples = Array.from({ length: COUNTED_CALLS }, (_, i) =>
    countOperations(curve, () => run(i)),
  );
  const mean = (group: Counts[]) => {
    const of = (kind: keyof Counts) => group.reduce((sum, counts) => sum + counts[kind], 0);
    const entries = keysOf(COUNTS).map((kind) => [kind, Math.round(of(kind) / group.length)]);
    return Object.fromEntries(entries) as Record<keyof Counts, number>;
  };
  return {
    ...mean(samples),
    precomputation: mean(samples.map((counts) => counts.precomputation)),
    validation: mean(samples.map((counts) => counts.validation)),
  };
}

/**
 * Measures every cell, and emits it after each of its rounds. The first round fills the map, and
 * the others pass over all of it again. `tuned` is the time of the constant-time path.
 */
export async function grid(
  order: GridOrder,
  emit: Emit<Progress & ({ cell: Cell } | { tuned: Spread })>,
) {
  const base = await openLab(order.curve);
  const tuned = isRaced(order.curve) ? await openTuned(order.curve) : undefined;
  const reference = tuned ?? base;
  // One public key throughout, so that a table stored for it is used again.
  const keys = { [order.operation === 'verify' ? 'own' : 'peer']: reference.keygen() };
  const inputs = makeInputs(reference, INPUTS, {
    ...keys,
    unsigned: !offers(order.curve, 'sign'),
    unshared: !offers(order.curve, 'ecdh'),
  });
  const tick = clockTick();
  const milliseconds = batchLength(BATCH_MILLISECONDS, tick);
  const { kernels } = base.backend();

  const pairs = listMethods(base).filter((pair) => applies(order, pair));
  let done = 0;
  const progress = (round: number) => ({
    progress: done / ((pairs.length + (tuned ? 1 : 0)) * (ROUNDS + WARM_BATCHES)),
    doing: `Round ${round} of ${ROUNDS}`,
    kernels,
    tick,
  });
  const taskOn = (curve: LabCurve | typeof reference, name: string) =>
    singleTask(name, order.operation, libraryOf(curve), reference, inputs);

  const turns: ((round: number) => Promise<void>)[] = [];
  async function enter(watch: Stopwatch, report: (time: Spread, round: number) => void) {
    const turn = async (round: number) => {
      await watch.round();
      done += round === 1 ? 1 + WARM_BATCHES : 1;
      report(inMicroseconds(watch.rate), round);
    };
    turns.push(turn);
    await turn(1);
  }

  if (tuned) {
    const watch = new Stopwatch(taskOn(tuned, 'the tuned path'), milliseconds);
    await watch.warmUp();
    await enter(watch, (time, round) => emit({ ...progress(round), tuned: time }));
  }
  await new Stopwatch(taskOn(base, 'the lab'), 4 * milliseconds).warmUp();
  for (const pair of pairs) {
    const curve = withMethod(base, methodOf(order, pair));
    const task = taskOn(curve, `${pair.multiplier} in ${pair.coordinates} coordinates`);
    // Every cell is counted on the same keys, where keygen would draw its own.
    const derive = (i: number) => curve.getPublicKey(inputs[i].secretKey);
    const counts = meanCounts(curve, order.operation === 'keygen' ? derive : task.run);
    const { window } = curve.method;
    const watch = new Stopwatch(task, milliseconds);
    await watch.warmUp(WARM_BATCHES);
    await enter(watch, (microseconds, rounds) =>
      emit({ ...progress(rounds), cell: { ...pair, window, counts, microseconds, rounds } }),
    );
  }
  for (let round = 2; round <= ROUNDS; round++) {
    for (const turn of turns) await turn(round);
  }
}
