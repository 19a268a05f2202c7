// Races one of our curves against its peers, in whichever runtime this is.
import * as curvecraft from 'curvecraft';
import { operationsOf, race, withGroup } from 'curvecraft/bench';
import { finish } from './yardstick.js';

/**
 * @typedef {object} Effort
 * @property {number} turn The milliseconds of a turn.
 * @property {number} budget The most milliseconds for a row.
 * @property {number} [within] How precise a row must be to count as settled.
 * @property {number} [quiet] The most microseconds that the yardstick takes on an undisturbed core.
 *
 * @typedef {object} Order
 * @property {string} name
 * @property {import('./report.js').Operation[]} operations
 * @property {Effort} effort
 */

/** A scheme has only some of a curve's members. @type {(name: string) => import('curvecraft').Curve} */
export const exported = (name) => Reflect.get(curvecraft, name);

/** @type {(lane: import('curvecraft/bench').Lane) => import('./report.js').Rate} */
export const rateOf = ({ name, time, lead }) => ({
  library: /** @type {import('./report.js').Library} */ (name),
  best: 1e6 / time.fastest,
  median: 1e6 / time.median,
  worst: 1e6 / time.slowest,
  rounds: time.rounds,
  lead,
});

/**
 * @param {Order} order
 * @param {Parameters<typeof race>[2]} peers
 * @returns {AsyncGenerator<import('./report.js').Result>}
 */
export async function* contest({ name, operations, effort }, peers) {
  await exported(name).ready();
  const curve = withGroup(exported(name));
  const { name: backend, kernels } = curve.backend();
  for (const operation of operationsOf(curve).filter((each) => operations.includes(each))) {
    const trial = await race(curve, operation, peers, { turn: effort.turn, within: effort.within });
    const { lanes, isSettled, yardstick } = await finish(trial, effort);
    const rates = lanes.map(rateOf);
    yield { curve: name, backend, kernels: [...kernels], operation, rates, isSettled, yardstick };
  }
}
