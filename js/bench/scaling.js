// How much the thread pool adds to a batch on the addon.
import { operationsOf, raceTasks, Workload } from 'curvecraft/bench';
import { finish } from './yardstick.js';

/** Enough that starting and draining the pool are a small part of the time. */
const ITEMS = 2048;

/**
 * @param {import('curvecraft').Curve} curve
 * @param {import('./contest.js').Effort} effort
 * @returns {AsyncGenerator<import('./report.js').Scaling>}
 */
export async function* measureScaling(curve, effort) {
  for (const operation of /** @type {const} */ (['signEach', 'verifyEach', 'ecdhEach'])) {
    if (!operationsOf(curve).includes(operation)) continue;
    const workload = new Workload(curve, operation, { items: ITEMS });
    const pooled = { ...curve, [operation]: curve[`${operation}Async`] };
    const tasks = [await workload.taskOf('async', pooled), await workload.taskOf('sync', curve)];
    const trial = raceTasks(tasks, { turn: effort.turn, within: effort.within });
    const { lanes, isSettled, yardstick } = await finish(trial, effort);
    const [async, sync] = lanes.map(({ time }) => 1e6 / time.median);
    const gain = /** @type {import('./report.js').Lead} */ (lanes[1].lead);
    yield { curve: curve.name, operation, items: ITEMS, sync, async, gain, isSettled, yardstick };
  }
}
