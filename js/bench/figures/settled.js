// No noisy row reaches the manual: it is measured again, and at last refused.
import { say } from '../../../scripts/support/process.js';

/** @typedef {import('../worker.js').Order} Order */
/** @typedef {Omit<Order, 'effort'>} Wanted */

/** The most milliseconds for a row, in each attempt. */
const BUDGETS = [1, 1, 2, 2, 4, 4, 8, 8, 15, 15, 30, 30].map((seconds) => 1000 * seconds);

/** Every time and ratio of the manual is known to within this share. */
const WITHIN = 0.1;

/** A row was disturbed if its yardstick took this many times as long as that of the quietest row. */
const DISTURBED = 1.25;

/** @param {import('../worker.js').Row} row */
function factsOf(row) {
  if ('result' in row) return { ...row.result, key: row.result.operation };
  if ('scaling' in row) return { ...row.scaling, key: `${row.scaling.operation}Async` };
  return { ...row.dropIn, key: `${row.dropIn.name} ${row.dropIn.operation}` };
}

/**
 * The part of an order that gives these rows again.
 * @type {(order: Wanted, rows: import('../worker.js').Row[]) => Wanted}
 */
const partFor = ({ name }, rows) => ({
  name,
  operations: rows.flatMap((row) => ('result' in row ? row.result.operation : [])),
  scaling: rows.some((row) => 'scaling' in row),
  dropIns: rows.some((row) => 'dropIn' in row),
});

/**
 * The rows of some orders in one runtime, all settled and undisturbed. Throws an `Error` that names
 * those that never were.
 * @template {import('../worker.js').Row} Row
 * @param {string} label
 * @param {Wanted[]} orders
 * @param {(order: Order) => Promise<Row[]>} measure
 */
export async function settled(label, orders, measure) {
  const all = orders.map((order) => ({ order, rows: /** @type {Map<string, Row>} */ (new Map()) }));
  let [quiet, complaint] = [Number.MAX_VALUE, ''];
  /** @type {(row?: Row) => boolean} */
  const isNoisy = (row) => !row || !factsOf(row).isSettled || (factsOf(row).yardstick ?? 0) > quiet;

  for (const budget of BUDGETS) {
    if (complaint) say(`${complaint}, so measuring again`);
    for (const { order, rows } of all) {
      const noisy = [...rows.values()].filter(isNoisy);
      if (complaint && noisy.length === 0) continue;
      const part = complaint ? partFor(order, noisy) : order;
      const effort = { turn: 10, budget, within: WITHIN, quiet };
      for (const row of await measure({ ...part, effort })) {
        const { key, yardstick = Infinity } = factsOf(row);
        quiet = Math.min(quiet, DISTURBED * yardstick);
        if (isNoisy(rows.get(key))) rows.set(key, row);
      }
    }
    const left = all.flatMap(({ order, rows }) =>
      [...rows.values()].filter(isNoisy).map((row) => `${order.name} ${factsOf(row).key}`),
    );
    if (left.length === 0) return all.flatMap(({ rows }) => [...rows.values()]);
    complaint = `${label}: ${left.length > 5 ? `${left.length} rows` : left.join(', ')} did not settle`;
  }
  throw new Error(`${complaint}. No figure was written: try again on a quieter machine`);
}
