// Which curve is meant: by its name, or by its numbers.
import { describe, wrongType } from '../bytes.js';
import { CUSTOM, FAMILY_NAMES, LEFT_OUT, ROW_CURVE25519 } from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { type CurveName, listCurves, namingOf } from '../names.js';
import { expectChoice, quote } from '../options.js';
import { tooLarge } from './flaws.js';
import { Link } from './link.js';
import { bitLength, encodeNumber } from './protocol.js';
import type { CurveDefinition, Family } from './types.js';

/** The schemes of Curve25519. */
export const SCHEMES = ['ed25519', 'x25519'] as const;

/** A curve apart from any method. */
export interface Subject {
  readonly name: string;
  /** Its export name, if it has a tuned path with SEC 1's keys. */
  readonly named?: CurveName;
  readonly params: CurveDefinition;
  /** Its bytes in requests. */
  readonly key: readonly number[];
}

/** The names of each family's modulus, a and b, as the core orders them. */
const EQUATIONS = { prime: ['p', 'a', 'b'], binary: ['poly', 'a', 'b'], edwards: ['p', 'a', 'd'] };
const SUBGROUP = ['gx', 'gy', 'n', 'h'];

/** No number of a curve is longer: the order of one over 576 bits can have 577. */
const MAX_BITS = 577;

/** The numbers of a curve, from the core, which opens and checks it. */
function askParams(type: Family, key: readonly number[]): CurveDefinition {
  const method = { coordinates: 'affine', multiplier: 'naf', field: 'portable' } as const;
  const numbers = new Link(key, { ...method, randomize: false }).ask('params', [], (answer) =>
    [...EQUATIONS[type], ...SUBGROUP].map((letter) => [letter, answer.number()]),
  );
  return Object.freeze({ type, ...Object.fromEntries(numbers) });
}

/** A named curve. It loads the lab unless its `params` are given. */
export function namedSubject(name: CurveName, params?: CurveDefinition): Subject {
  const key = [listCurves().indexOf(name)];
  return { name, named: name, params: params ?? askParams(namingOf(name).family, key), key };
}

/** Curve25519, under the name of a scheme. It loads the lab. */
export function schemeSubject(name: (typeof SCHEMES)[number]): Subject {
  return { name, params: askParams('edwards', [ROW_CURVE25519]), key: [ROW_CURVE25519] };
}

/**
 * A custom curve, if its definition has the right types. It loads nothing, so its mathematics is
 * unchecked, and its `params` may have gaps. Over a prime field, a negative a, b or d stands for
 * itself plus p.
 */
export function customSubject(name: string, definition: unknown): Subject {
  if (describe(definition) !== 'an object') {
    throw wrongType('the definition', 'an object with type and the coefficients', definition);
  }
  const given = { ...(definition as Record<string, unknown>) };
  const family = expectChoice(given.type, 'type', FAMILY_NAMES);
  const type = FAMILY_NAMES[family];
  const letters = [...EQUATIONS[type], ...SUBGROUP];
  const unknown = Object.keys(given).find((key) => key !== 'type' && !letters.includes(key));
  if (unknown !== undefined) {
    throw new CurvecraftError(
      'INVALID_ARGUMENT',
      `unknown member ${quote(unknown)}: a curve of type ${type} has ${letters.join(', ')}`,
    );
  }

  const hasGenerator = given.gx !== undefined || given.gy !== undefined;
  const optional = hasGenerator ? ['n', 'h'] : SUBGROUP;
  const params: Record<string, unknown> = { type };
  const numbers = letters.flatMap((letter, place) => {
    const value = given[letter];
    if (value === undefined && optional.includes(letter)) return LEFT_OUT;
    if (value === undefined && type === 'edwards' && letter === 'a') return encodeNumber(1n);
    if (typeof value !== 'bigint') throw wrongType(letter, 'a bigint, such as 97n', value);
    const wraps = value < 0n && type !== 'binary' && (place === 1 || place === 2);
    const number = wraps ? value + (params.p as bigint) : value;
    if (number < 0n)
      throw new CurvecraftError('INVALID_ARGUMENT', `${letter} is negative, and out of range`);
    if (bitLength(number) > MAX_BITS) throw tooLarge();
    params[letter] = number;
    return encodeNumber(number);
  });
  const key = [CUSTOM + family, ...numbers];
  return { name, params: Object.freeze(params) as unknown as CurveDefinition, key };
}

/** The same, once the core has checked it and found what was left out. */
export function checkedSubject({ name, params, key }: Subject): Subject {
  const { gx, gy, n, h } = askParams(params.type, key);
  return customSubject(name, { ...params, gx, gy, n, h });
}
