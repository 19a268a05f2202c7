// No noisy row reaches the manual: it is measured again, and at last refused.
import { say } from '../../../scripts/support/process.js';

/** @typedef {import('../worker.js').Order} Order */

/** The most milliseconds for a row, in each attempt. */
const BUDGETS = [2000, 8000, 30_000];

/** Every time and ratio of the manual is known to within this share. */
const WITHIN = 0.05;

/** @param {import('../worker.js').Row} row */
function factsOf(row) {
  if ('result' in row) return { ...row.result, key: row.result.operation };
  if ('scaling' in row) return { ...row.scaling, key: `${row.scaling.operation}Async` };
  return { ...row.dropIn, key: `${row.dropIn.name} ${row.dropIn.operation}` };
}

/**
 * The rows of an order, all settled. Throws an `Error` that names those that never were.
 * @template {import('../worker.js').Row} Row
 * @param {string} label
 * @param {Omit<Order, 'effort'>} order
 * @param {(order: Order) => Promise<Row[]>} measure
 */
export async function settled(label, order, measure) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  let [part, complaint] = [order, ''];
  for (const budget of BUDGETS) {
    if (complaint) say(`${complaint}, so measuring again`);
    for (const row of await measure({ ...part, effort: { turn: 10, budget, within: WITHIN } })) {
      const earlier = rows.get(factsOf(row).key);
      if (!earlier || !factsOf(earlier).isSettled) rows.set(factsOf(row).key, row);
    }
    const noisy = [...rows.values()].filter((row) => !factsOf(row).isSettled);
    if (noisy.length === 0) return [...rows.values()];
    const keys = noisy.map((row) => factsOf(row).key);
    complaint = `${label}, ${order.name}: ${keys.join(', ')} did not settle`;
    part = {
      name: order.name,
      operations: order.operations.filter((operation) => keys.includes(operation)),
      scaling: noisy.some((row) => 'scaling' in row),
      dropIns: noisy.some((row) => 'dropIn' in row),
    };
  }
  throw new Error(`${complaint}. No figure was written: try again on a quieter machine`);
}
