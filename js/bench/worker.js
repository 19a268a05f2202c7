// Measures one curve on the backend that the environment forces, and sends each row to its parent.
import { contest, exported } from './contest.js';
import { peersInNode } from './peers/node.js';
import { measureScaling } from './scaling.js';

/**
 * @typedef {import('./contest.js').Order & { scaling?: boolean, dropIns?: boolean }} Order
 * @typedef {{ result: import('./report.js').Result } | { scaling: import('./report.js').Scaling } | { dropIn: import('./report.js').DropIn }} Row
 */

/** @type {Order} */
const order = JSON.parse(process.argv[2]);
/** @type {(row: Row) => Promise<unknown>} */
const send = (row) => new Promise((resolve) => process.send?.(row, resolve));

const curve = exported(order.name);
for await (const result of contest(order, await peersInNode(curve))) await send({ result });
if (order.scaling && curve.backend().name === 'native') {
  for await (const scaling of measureScaling(curve, order.effort)) await send({ scaling });
}
if (order.dropIns) {
  const { measureDropIns } = await import('./drop-ins.js');
  for await (const dropIn of measureDropIns(order.effort)) await send({ dropIn });
}
