// Races one of our curves against its peers, in whichever runtime this is.
import * as curvecraft from 'curvecraft';
import { race } from './race.js';
import { OPERATIONS, ourTasks } from './tasks.js';

/**
 * @typedef {object} Order
 * @property {string} name
 * @property {import('./report.js').Operation[]} operations
 * @property {import('./race.js').Effort} effort
 */

/** A scheme has only some of a curve's members. @type {(name: string) => import('curvecraft').Curve} */
export const exported = (name) => Reflect.get(curvecraft, name);

/**
 * @param {Order} order
 * @param {[import('./report.js').Library, import('./tasks.js').Tasks][]} peers
 * @returns {AsyncGenerator<import('./report.js').Result>}
 */
export async function* contest({ name, operations, effort }, peers) {
  const curve = exported(name);
  await curve.ready();
  const { name: backend, kernels } = curve.backend();
  const ours = ourTasks(curve);
  for (const operation of operations.filter((operation) => ours[operation])) {
    const field = [
      { library: /** @type {const} */ ('curvecraft'), task: ours[operation] },
      ...peers.map(([library, tasks]) => ({ library, task: tasks[OPERATIONS[operation]] })),
    ].flatMap(({ library, task }) => (task ? [{ library, task }] : []));
    const timed = await race(
      field.map(({ task }) => task),
      effort,
    );
    const rates = timed.map((rate, i) => ({ library: field[i].library, ...rate }));
    yield { curve: name, backend, kernels: [...kernels], operation, rates };
  }
}
