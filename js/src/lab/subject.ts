import type { CurveParams } from '../api/types.js';
import { describe, wrongType } from '../bytes.js';
import { CUSTOM, FAMILY_NAMES, FLAW_MEMBERS } from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { type CurveName, listCurves } from '../names.js';
import { expectChoice, quote } from '../options.js';
import { bitLength, encodeNumber } from './protocol.js';
import type { CurveDefinition } from './types.js';

/** A curve apart from any method. */
export interface Subject {
  readonly name: string;
  /** Its export name, if it has a tuned path. */
  readonly named?: CurveName;
  readonly params: CurveDefinition;
  /** Its bytes in requests. */
  readonly key: readonly number[];
}

/** The names of each family's modulus, a and b, as the core orders them. */
const LETTERS = {
  prime: ['p', 'a', 'b'],
  binary: ['poly', 'a', 'b'],
  edwards: ['p', undefined, 'd'],
};

/** No number of a curve is longer: the order of one over 576 bits can have 577. */
const MAX_BITS = 577;

/** The number of a named curve in requests. */
export function keyOf(name: CurveName): number[] {
  return [listCurves().indexOf(name)];
}

/** A named curve. */
export function namedSubject(name: CurveName, params: CurveParams): Subject {
  return { name, named: name, params, key: keyOf(name) };
}

/** The error for a curve beyond the lab's limit. */
export function tooLarge(): CurvecraftError {
  const message = 'the curve is too large: its field may have at most 576 bits';
  return new CurvecraftError('LIMIT_EXCEEDED', message);
}

/**
 * A custom curve, if its definition has the right types; the core checks the mathematics. Over a
 * prime field, a negative a, b or d stands for itself plus p.
 */
export function customSubject(name: string, definition: unknown): Subject {
  if (describe(definition) !== 'an object') {
    throw wrongType(
      'the definition',
      'an object with type, gx, gy, n, h and the coefficients',
      definition,
    );
  }
  const given = { ...(definition as Record<string, unknown>) };
  const family = expectChoice(given.type, 'type', FAMILY_NAMES);
  const type = FAMILY_NAMES[family];
  const letters = [...LETTERS[type], 'gx', 'gy', 'n', 'h'];
  const unknown = Object.keys(given).find((key) => key !== 'type' && !letters.includes(key));
  if (unknown !== undefined) {
    const wanted = letters.filter(Boolean).join(', ');
    throw new CurvecraftError(
      'INVALID_ARGUMENT',
      `unknown member ${quote(unknown)}: a curve of type ${type} has ${wanted}`,
    );
  }

  const params: Record<string, unknown> = { type };
  const numbers = letters.map((letter, place) => {
    if (letter === undefined) return 0n;
    const value = given[letter];
    if (typeof value !== 'bigint') throw wrongType(letter, 'a bigint, such as 97n', value);
    const wraps = value < 0n && type !== 'binary' && (place === 1 || place === 2);
    const number = wraps ? value + (params.p as bigint) : value;
    if (number < 0n)
      throw new CurvecraftError('INVALID_ARGUMENT', `${letter} is negative, and out of range`);
    if (bitLength(number) > MAX_BITS) throw tooLarge();
    params[letter] = number;
    return number;
  });
  const key = [CUSTOM + family, ...numbers.flatMap(encodeNumber)];
  return { name, params: Object.freeze(params) as unknown as CurveDefinition, key };
}

/** The error for the flaw with this number in `core/src/lab/define.rs`. */
export function flawError(flaw: number): CurvecraftError {
  const name = FLAW_MEMBERS[flaw];
  if (name === 'tooLarge') return tooLarge();
  const reasons = {
    fieldTooSmall:
      'the field is too small: p must be at least 5, and the degree of poly at least 2',
    compositeModulus: 'the modulus p is composite',
    reducible: 'the polynomial poly is reducible',
    unreduced:
      'a coefficient or a coordinate of the generator is not reduced, so it is outside the field',
    singular: 'the curve is singular',
    squareD: 'd is a square, so the addition law would have exceptions',
    offCurve: 'the generator is not on the curve',
    orderTwo: 'the order n is 2, and must be an odd prime',
    compositeOrder: 'the order n is composite',
    wrongOrder: 'the order is wrong: the generator does not have order n',
    wrongCofactor: 'the cofactor is wrong: the curve does not have n·h points',
  };
  return new CurvecraftError('INVALID_ARGUMENT', `no valid curve: ${reasons[name]}`);
}
