// The steps of a multiplication in words.
import type { Table } from '../ui/figure.js';
import { fieldCost } from '../ui/format.js';
import type { Spot } from '../worker/survey.js';
import type { Move, Walk } from '../worker/walk.js';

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
export const placeOf = ({ at }: Pick<Spot, 'at'>) => (at ? `(${at.x}, ${at.y})` : 'infinity');

/** A point as a multiple of the generator. */
export const multipleOf = ({ multiple }: Pick<Spot, 'multiple'>) =>
  multiple === undefined ? '–' : multiple === 1 ? 'G' : `${multiple}G`;

/** What a step does, and to which point. A subtraction takes `term` times G. */
export const actionOf = ({ operation, target, term }: Move) =>
  `${VERBS[operation]}${term === undefined ? '' : ` ${multipleOf({ multiple: term })}`}${target === 'running' ? ' (running point)' : ''}`;

/** What would puzzle someone who follows the steps with a textbook. */
export function remarksOn(walk: Walk, k: number): string[] {
  const { digits, radix, triplings, order, moves, isHalved } = walk;
  const spelt =
    radix === 'tau'
      ? k
      : digits.reduceRight((sum, digit) => sum * radix + digit, 0) +
        (triplings === undefined ? 0 : 3 ** triplings);
  const isFree = (move: Move, i: number) =>
    move.operation === 'double' &&
    i > 0 &&
    fieldCost(move.counts) === fieldCost(moves[i - 1].counts);
  return [
    spelt !== k &&
      `The digits spell ${spelt}, which equals ${k} modulo G’s order ${order}, and so gives the same point.`,
    radix === 'tau' &&
      `${k} is first reduced modulo τ^m − 1, which maps every point to infinity. That halves its digits.`,
    walk.spacing !== undefined &&
      `The comb reads every digit that is a multiple of ${walk.spacing} away at once, and adds the stored point that they name.`,
    isHalved &&
      'A doubling gives (X/4, Y/8, Z/2) where textbooks give (X, Y, Z). That is the same point, for fewer additions.',
    walk.isLadder &&
      moves.some(isFree) &&
      'The ladder adds and doubles in one step, whose whole cost shows at the addition.',
  ].filter((remark) => remark !== false);
}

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
