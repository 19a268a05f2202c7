import type { FieldKernel, MethodOptions } from '../types.js';
import { type Comparison, type Contender, compare, multiplication } from './tasks.js';

/** His Tables 2 and 3: the milliseconds of kP, plain and pipelined. */
const TIMES = {
  k163: { 'lopez-dahab': [3.55, 2.982], jacobian: [3.926, 3.525], homogeneous: [4.24, 3.486] },
  wtls5: { 'lopez-dahab': [7.987, 6.908], jacobian: [8.276, 7.91], homogeneous: [10.445, 8.259] },
};

const CURVES = ['k163', 'wtls5'] as const;
const SYSTEMS = ['lopez-dahab', 'jacobian', 'homogeneous'] as const;
const FIELDS = ['lookup-table', 'pipelined'] as const;

type Name = (typeof CURVES)[number];
type System = (typeof SYSTEMS)[number];

function method(curve: Name, coordinates: System, field: FieldKernel): MethodOptions {
  return { coordinates, field, multiplier: curve === 'k163' ? 'tnaf' : 'naf' };
}

/** The three systems with and without pipelining, and then his options, on his two curves. */
export function king(): Comparison[] {
  const task = multiplication();
  const versus = (
    experiment: string,
    curve: Name,
    ...sides: (readonly [System, 0 | 1])[]
  ): Comparison => {
    const [candidate, baseline] = sides.map(
      ([system, i]): Contender => [
        `${system}, ${['plain', 'pipelined'][i]}`,
        method(curve, system, FIELDS[i]),
      ],
    );
    const [fast, slow] = sides.map(([system, i]) => TIMES[curve][system][i]);
    return compare(experiment, curve, task, [candidate, baseline], slow / fast);
  };
  const option = (
    curve: Name,
    label: string,
    options: MethodOptions,
    claimed: number | null = null,
  ): Comparison => {
    const pipelined = method(curve, 'lopez-dahab', 'pipelined');
    return compare(
      'Options, in López-Dahab coordinates',
      curve,
      task,
      [
        [label, { ...pipelined, ...options }],
        ['pipelined', pipelined],
      ],
      claimed,
    );
  };
  return [
    ...CURVES.flatMap((curve) =>
      SYSTEMS.map((system) => versus('Pipelining', curve, [system, 1], [system, 0])),
    ),
    ...CURVES.flatMap((curve) =>
      ([0, 1] as const).flatMap((i) => [
        versus('Ranking', curve, ['lopez-dahab', i], ['jacobian', i]),
        versus('Ranking', curve, ['homogeneous', i], ['jacobian', i]),
      ]),
    ),
    option('wtls5', 'tables of a and b, 6 bits', { constantTables: 6 }),
    option('wtls5', 'tables of a and b, 8 bits', { constantTables: 8 }),
    option('k163', 'tables of the addend', { pointTables: true }),
    option('wtls5', 'X·Z handed over', { handOver: true }),
    option(
      'wtls5',
      'tables of a and b, and X·Z',
      { constantTables: 8, handOver: true },
      6.908 / 6.342,
    ),
    option('k163', 'even/odd squaring', { squaring: 'even-odd' }),
  ];
}
