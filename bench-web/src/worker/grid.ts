// One operation in every coordinate system with every multiplier: its counts and its time.
import { listMethods, type MethodStandings, methodTrial, withMethod } from 'curvecraft/lab';
import { isRaced, type LabId } from '../catalogue.js';
import { applies, cellKey, type GridOrder, type Measured, methodOf } from '../coordinates/model.js';
import type { Emit } from '../protocol.js';
import { measureAll, type Update } from './budget.js';
import { openLab } from './lab.js';
import { openTuned } from './tuned.js';

/** A map's budget, in milliseconds. */
const BUDGET = 30_000;

/** A curve's family and its valid pairs of coordinate system and multiplier. */
export async function methods(id: LabId) {
  const curve = await openLab(id);
  return { family: curve.params.type, pairs: listMethods(curve) };
}

function describe({ methods, best, tuned }: MethodStandings) {
  const cells = methods.map(({ method: { coordinates, multiplier, window }, ...rest }) => ({
    coordinates,
    multiplier,
    window,
    ...rest,
  }));
  const result: Measured = {
    cells: new Map(cells.map((cell) => [cellKey(cell), cell])),
    fastest: { outcome: best.outcome, members: best.members.map((i) => cellKey(cells[i])) },
    tuned,
  };
  const round = Math.max(0, ...cells.map((cell) => cell.rounds));
  return { doing: round > 0 ? `Round ${round}` : 'Warming up', result };
}

/** Measures every cell that applies, until the best is known. */
export function grid(order: GridOrder, emit: Emit<Update<Measured>>) {
  async function prepare() {
    const base = await openLab(order.curve);
    const curve = isRaced(order.curve) ? await openTuned(order.curve) : base;
    const pairs = listMethods(base).filter((pair) => applies(order, pair));
    const options = pairs.map((pair) => methodOf(order, pair));
    const trial = await methodTrial(curve, order.operation, options);
    return { trial, kernels: withMethod(base, options[0]).backend().kernels };
  }
  return measureAll([{ prepare, describe }], BUDGET, emit);
}
