import type { Coordinates } from '../types.js';
import { type Comparison, compare, formula, multiplication } from './tasks.js';

const CURVES = ['p192', 'p224', 'p256', 'p384', 'p521'];
const FIELDS = ['tuned', 'portable'] as const;
const SYSTEMS = ['affine', 'projective', 'jacobian', 'chudnovsky', 'modified-jacobian'] as const;

/** The lab has compiled formulas on the tuned fields, but for affine coordinates and conversions. */
const compiled = true;

/** Their Table 4.1 in products, with an inversion at 19. It has no line for Jacobian coordinates. */
const COSTS: Partial<Record<Coordinates, { double: number; add: number }>> = {
  affine: { double: 23, add: 22 },
  projective: { double: 12, add: 14 },
  chudnovsky: { double: 10, add: 14 },
  'modified-jacobian': { double: 8, add: 16 },
};

/** One of their winners against the best of the other systems. */
const againstJacobian = (
  experiment: string,
  name: 'double' | 'add',
  coordinates: Coordinates,
): Comparison[] =>
  CURVES.map((curve) =>
    compare(experiment, curve, formula(name), [
      [coordinates, { coordinates, compiled }],
      ['jacobian', { coordinates: 'jacobian', compiled }],
    ]),
  );

/** Five systems on five curves, and the conversions. Two fields stand for their integer libraries. */
export function atay(): Comparison[] {
  const rest = FIELDS.flatMap((field) => {
    const formulas = (['double', 'add'] as const).flatMap((name) =>
      CURVES.flatMap((curve) =>
        SYSTEMS.slice(1).map((coordinates) => {
          const [affine, own] = [COSTS.affine?.[name], COSTS[coordinates]?.[name]];
          return compare(
            `${name === 'add' ? 'Addition' : 'Doubling'}, ${field} field`,
            curve,
            formula(name),
            [
              [coordinates, { coordinates, field, compiled }],
              ['affine', { coordinates: 'affine', field }],
            ],
            affine && own ? affine / own : null,
          );
        }),
      ),
    );
    // They gain about 30% by leaving affine coordinates.
    const multiplications = (['affine', 'jacobian'] as const).flatMap((coordinates) =>
      CURVES.map((curve) =>
        compare(
          `Multiplication, ${field} field`,
          curve,
          multiplication(),
          [
            ['mixed', { coordinates: 'mixed', multiplier: 'double-add', field, compiled }],
            [coordinates, { coordinates, multiplier: 'double-add', field, compiled }],
          ],
          coordinates === 'affine' ? 1 / 0.7 : null,
        ),
      ),
    );
    // Those from affine coordinates are free, and so are those to Jacobian ones but the first.
    const conversions = SYSTEMS.slice(1).flatMap((from) =>
      SYSTEMS.filter((to) => to !== from && (to !== 'jacobian' || from === 'projective')).map(
        (to) =>
          compare(`Conversion, ${field} field`, 'p256', formula(to), [
            [`${from} to ${to}`, { coordinates: from, field }],
            ['jacobian doubling', { coordinates: 'jacobian', field }, formula('double')],
          ]),
      ),
    );
    return [...formulas, ...multiplications, ...conversions];
  });
  return [
    ...againstJacobian('Fastest doubling', 'double', 'modified-jacobian'),
    ...againstJacobian('Fastest addition', 'add', 'projective'),
    ...againstJacobian('Fastest addition', 'add', 'chudnovsky'),
    ...rest,
  ];
}
