// The steps of a multiplication in words.
import type { Table } from '../ui/figure.js';
import { fieldCost } from '../ui/format.js';
import type { Move, Spot, Walk } from '../worker/walk.js';

const VERBS: Record<Move['operation'], string> = {
  load: 'Load',
  add: 'Add',
  subtract: 'Subtract',
  double: 'Double',
  triple: 'Triple',
  frobenius: 'Frobenius map',
  negate: 'Negate',
  randomize: 'Randomise',
};

/** A point's affine coordinates. */
export const placeOf = ({ at }: Spot) => (at ? `(${at.x}, ${at.y})` : 'infinity');

/** A point as a multiple of the generator. */
export const multipleOf = ({ multiple }: Spot) =>
  multiple === undefined ? '–' : multiple === 1 ? 'G' : `${multiple}G`;

/** What a step does, and to which point. */
export const actionOf = ({ operation, target }: Move) =>
  `${VERBS[operation]}${target === 'running' ? ' (running point)' : ''}`;

/** A step's raw coordinates. */
export const rawOf = ({ raw }: Move) =>
  Object.entries(raw)
    .map(([name, value]) => `${name}\u00a0=\u00a0${value}`)
    .join(', ');

/** The table behind the plot: the steps, and then the curve's other points. */
export function tableOf({ moves, points }: Walk): Table {
  const visited = new Set(moves.map(placeOf));
  return {
    columns: ['Step', 'Operation', 'Multiple', 'Point', 'Raw coordinates', 'Cost so far'],
    keys: 2,
    rows: [
      ...moves.map((move, i) => [
        String(i + 1),
        ...[actionOf, multipleOf, placeOf, rawOf].map((part) => part(move)),
        fieldCost(move.counts),
      ]),
      ...points
        .filter((point) => !visited.has(placeOf(point)))
        .map((point) => ['–', 'Not visited', multipleOf(point), placeOf(point), '', '']),
    ],
  };
}
