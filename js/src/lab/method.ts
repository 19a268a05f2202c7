// Which choices go together.
import { wrongType } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { booleanOption, expectChoice, expectOptions } from '../options.js';
import type { DomainParameters } from './parameters.js';
import type { Coordinates, Family, Method, MethodOptions, Multiplier } from './types.js';

/** The values of each choice. */
export const CHOICES = {
  coordinates: wire.COORDINATES_NAMES,
  multiplier: wire.MULTIPLIER_NAMES,
  field: wire.FIELD_KERNEL_NAMES,
  // The first is the field's own, which is chosen by leaving the option out.
  reduction: /* @__PURE__ */ wire.REDUCTION_NAMES.slice(1),
  squaring: wire.SQUARING_NAMES,
  inversion: wire.INVERSION_NAMES,
  storeFor: ['all', 'generator'],
} as const;

const FLAGS = ['randomize', 'flipAccumulator', 'scanTables', 'pointTables', 'handOver', 'compiled'];

/** The coordinate systems of each family. */
export const SYSTEMS: Record<Family, readonly Coordinates[]> = {
  prime: [
    'affine',
    'projective',
    'jacobian',
    'chudnovsky',
    'modified-jacobian',
    'mixed',
    'xyzz',
    'complete',
    'co-z',
  ],
  binary: ['affine', 'homogeneous', 'jacobian', 'lopez-dahab', 'lambda'],
  edwards: ['affine', 'projective', 'extended', 'inverted', 'montgomery'],
};

const DEFAULT_SYSTEMS = { prime: 'jacobian', binary: 'lambda', edwards: 'extended' } as const;

/** The default window of each multiplier that has one. */
const WINDOWS: Partial<Record<Multiplier, number>> = {
  wnaf: 4,
  booth: 5,
  'booth-table': 7,
  'split-wnaf': 4,
  tnaf: 2,
  comb: 4,
  glv: 4,
};

/** Whether a system is a way to climb the ladder, and no more. */
const isLadder = (coordinates?: Coordinates): boolean =>
  coordinates === 'co-z' || coordinates === 'montgomery';

/** The multipliers that work on a curve: in these `coordinates`, or in any. */
export function multipliersOf(
  { named, params }: DomainParameters,
  coordinates?: Coordinates,
): Multiplier[] {
  if (isLadder(coordinates)) return ['ladder'];
  const has: Partial<Record<Multiplier, boolean>> = {
    tnaf: params.type === 'binary' && params.a <= 1n && params.b === 1n,
    glv: named === 'secp256k1',
  };
  return CHOICES.multiplier.filter((multiplier) => has[multiplier] ?? true);
}

/** Throws `UNSUPPORTED` unless `value` is absent or among the `valid` ones. */
export function expectSupported(
  curve: DomainParameters,
  name: string,
  value: string | undefined,
  valid: readonly string[],
): void {
  if (value === undefined || valid.includes(value)) return;
  const message = `${curve.name} has no ${name} '${value}': choose one of ${valid.join(', ')}`;
  throw new CurvecraftError('UNSUPPORTED', message);
}

/** The options that are given, if each has a known name and value. */
function readOptions(value: unknown): MethodOptions {
  const names = [...Object.keys(CHOICES), 'window', 'constantTables', ...FLAGS];
  const options = expectOptions(value, names);
  const given = Object.fromEntries(
    names.map((name) => [name, options[name]]).filter(([, choice]) => choice !== undefined),
  );
  for (const [name, choices] of Object.entries(CHOICES)) {
    if (name in given) expectChoice(given[name], name, choices);
  }
  for (const name of FLAGS) booleanOption(given, name);
  const numbers = { window: [2, 3, 4, 5, 6, 7, 8], constantTables: [4, 6, 8] };
  for (const [name, valid] of Object.entries(numbers)) {
    if (!(name in given) || valid.includes(given[name])) continue;
    const wanted = `one of ${valid.join(', ')}`;
    if (typeof given[name] !== 'number') throw wrongType(name, wanted, given[name]);
    throw new CurvecraftError(
      'INVALID_ARGUMENT',
      `${name} must be ${wanted}, but is ${given[name]}`,
    );
  }
  return given;
}

/** The method that `options` choose for a curve. Throws `INVALID_ARGUMENT` or `UNSUPPORTED`. */
export function resolveMethod(curve: DomainParameters, options: unknown): Method {
  const { type } = curve.params;
  const given = readOptions(options);
  const multiplier = given.multiplier ?? (isLadder(given.coordinates) ? 'ladder' : 'wnaf');
  const window = WINDOWS[multiplier];
  const method: Method = {
    coordinates: DEFAULT_SYSTEMS[type],
    multiplier,
    ...(window && { window }),
    field: 'tuned',
    randomize: false,
    ...given,
  };

  const isP256 = curve.named === 'p256';
  const only = <T>(values: readonly T[], count: number): T[] => values.slice(0, count);
  expectSupported(curve, 'coordinates', method.coordinates, SYSTEMS[type]);
  expectSupported(curve, 'multiplier', method.multiplier, multipliersOf(curve));
  expectSupported(curve, 'field', method.field, only(CHOICES.field, type === 'binary' ? 4 : 2));
  const inversions = only(CHOICES.inversion, isP256 ? 3 : type === 'binary' ? 1 : 2);
  expectSupported(curve, 'inversion', method.inversion, inversions);

  // An option in use, and the values that another choice must then have.
  const needs: [unknown, string, keyof Method | 'curve' | 'family', readonly string[]][] = [
    [isLadder(method.coordinates), method.coordinates, 'multiplier', ['ladder']],
    [method.window, 'window', 'multiplier', Object.keys(WINDOWS)],
    [method.randomize, 'randomize', 'coordinates', SYSTEMS[type].slice(1)],
    [
      method.storeFor,
      'storeFor',
      'multiplier',
      ['stored-binary', 'stored-ternary', 'booth-table', 'split-wnaf', 'comb'],
    ],
    [method.flipAccumulator, 'flipAccumulator', 'multiplier', ['wnaf', 'split-wnaf']],
    [method.scanTables, 'scanTables', 'multiplier', ['booth-table']],
    [method.scanTables, 'scanTables', 'family', ['prime']],
    [method.reduction, 'reduction', 'curve', ['p256']],
    [method.squaring === 'even-odd', "squaring 'even-odd'", 'field', ['lookup-table', 'pipelined']],
    [method.constantTables, 'constantTables', 'field', ['pipelined']],
    [method.pointTables, 'pointTables', 'field', ['pipelined']],
    [method.pointTables, 'pointTables', 'multiplier', ['naf', 'wnaf', 'tnaf']],
    [method.handOver, 'handOver', 'field', ['pipelined']],
    [method.handOver, 'handOver', 'coordinates', ['lopez-dahab']],
  ];
  const chosen = { ...method, curve: curve.name, family: type };
  for (const [isUsed, option, choice, valid] of needs) {
    if (!isUsed || valid.includes(chosen[choice] as string)) continue;
    const message = `${option} does not go with the ${choice} '${chosen[choice]}': it needs one of ${valid.join(', ')}`;
    throw new CurvecraftError('UNSUPPORTED', message);
  }
  return Object.freeze(method);
}

/** The same method in other coordinates, less the choices that those rule out. */
export function inCoordinates(method: Method, coordinates: Coordinates): Method {
  const randomize = method.randomize && coordinates !== 'affine';
  return {
    ...method,
    ...(isLadder(coordinates) && { multiplier: 'ladder' }),
    coordinates,
    randomize,
    handOver: method.handOver && coordinates === 'lopez-dahab',
  };
}
