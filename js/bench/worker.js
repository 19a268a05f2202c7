// Measures one curve on the backend that the environment forces, and sends each row to main.js.
import * as curvecraft from 'curvecraft';
import { peersOf } from './peers.js';
import { race } from './race.js';
import { measureScaling } from './scaling.js';
import { makeInputs, OPERATIONS, ourTasks, PEER_INPUTS, singleTasks } from './tasks.js';

/**
 * @typedef {object} Order
 * @property {string} name
 * @property {import('./report.js').Operation[]} operations
 * @property {boolean} scaling
 * @property {import('./race.js').Effort} effort
 * @typedef {{ result: import('./report.js').Result } | { scaling: import('./report.js').Scaling }} Row
 */

/** @type {Order} */
const { name, operations, scaling, effort } = JSON.parse(process.argv[2]);
/** @type {(row: Row) => Promise<unknown>} */
const send = (row) => new Promise((resolve) => process.send?.(row, resolve));

/** A scheme has only some of a curve's members. @type {import('curvecraft').Curve} */
const curve = Reflect.get(curvecraft, name);
await curve.ready();
const { name: backend, kernels } = curve.backend();
const ours = ourTasks(curve);
const peers = peersOf(name).map(([library, calls]) => ({
  library,
  tasks: singleTasks(calls, makeInputs(calls, PEER_INPUTS)),
}));

for (const operation of operations.filter((operation) => ours[operation])) {
  const field = [
    { library: /** @type {const} */ ('curvecraft'), task: ours[operation] },
    ...peers.map(({ library, tasks }) => ({ library, task: tasks[OPERATIONS[operation]] })),
  ].flatMap(({ library, task }) => (task ? [{ library, task }] : []));
  const tasks = field.map(({ task }) => task);
  const rates = race(tasks, effort).map((rate, i) => ({ library: field[i].library, ...rate }));
  await send({ result: { curve: name, backend, kernels: [...kernels], operation, rates } });
}
if (scaling && backend === 'native') {
  for await (const row of measureScaling(curve, effort)) await send({ scaling: row });
}
