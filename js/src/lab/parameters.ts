// Which curve is meant: by its name, or by its numbers.
import { ask } from '../api/request.js';
import { describe, wrongType } from '../bytes.js';
import {
  FAMILY_NAMES,
  LAB_NUMBERS,
  type LabCurve,
  ROW_CURVE448,
  ROW_CURVE25519,
} from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { type CurveName, listCurves } from '../names.js';
import { expectChoice, quote } from '../options.js';
import { bitLength, encodeNumber, toInteger } from './numbers.js';
import { labEndpoint } from './service.js';
import type { CurveDefinition } from './types.js';

/** The schemes that the lab runs, each with its row of the table. */
const SCHEME_ROWS = {
  ed25519: ROW_CURVE25519,
  x25519: ROW_CURVE25519,
  ed448: ROW_CURVE448,
  x448: ROW_CURVE448,
};

/** The name of one of them. */
export type SchemeName = keyof typeof SCHEME_ROWS;

/** Their names. */
export const SCHEMES = /* @__PURE__ */ Object.keys(SCHEME_ROWS) as readonly SchemeName[];

/** A curve apart from any method. */
export interface DomainParameters {
  readonly name: string;
  /** Its export name, if it has a tuned path with SEC 1's keys. */
  readonly named?: CurveName;
  readonly params: CurveDefinition;
  /** How requests name it. */
  readonly wanted: LabCurve;
  /** Equal for two that are the same curve. */
  readonly id: string;
}

/** The names of each family's modulus, a and b, as the core orders them. */
const EQUATIONS = { prime: ['p', 'a', 'b'], binary: ['poly', 'a', 'b'], edwards: ['p', 'a', 'd'] };
const SUBGROUP = ['gx', 'gy', 'n', 'h'];

/** No number of a curve is longer: the order of one over 576 bits can have 577. */
const MAX_BITS = 577;

/** The numbers of a curve, from the core, which opens and checks it. */
function askParams(wanted: LabCurve): CurveDefinition {
  const method = {
    coordinates: 'affine',
    multiplier: 'naf',
    field: 'portable',
    randomize: false,
  } as const;
  const {
    family: type,
    modulus,
    a,
    b,
    gx,
    gy,
    n,
    h,
  } = ask(labEndpoint(wanted, method), LAB_NUMBERS, {});
  const numbers = [modulus, a, b, gx, gy, n, h].map((bytes) => bytes && toInteger(bytes));
  const entries = [...EQUATIONS[type], ...SUBGROUP].map((letter, i) => [letter, numbers[i]]);
  return Object.freeze({ type, ...Object.fromEntries(entries) });
}

function inRow(name: string, row: number, params?: CurveDefinition): DomainParameters {
  const wanted = { row, numbers: undefined };
  return { name, params: params ?? askParams(wanted), wanted, id: `${row}` };
}

/** A named curve. It loads the lab unless its `params` are given. */
export function namedParameters(name: CurveName, params?: CurveDefinition): DomainParameters {
  return { ...inRow(name, listCurves().indexOf(name), params), named: name };
}

/** An Edwards curve, under the name of a scheme. It loads the lab. */
export function schemeParameters(name: SchemeName): DomainParameters {
  return inRow(name, SCHEME_ROWS[name]);
}

/**
 * A custom curve, if its definition has the right types. It loads nothing, so its mathematics is
 * unchecked, and its `params` may have gaps. Over a prime field, a negative a, b or d stands for
 * itself plus p.
 */
export function customParameters(name: string, definition: unknown): DomainParameters {
  if (describe(definition) !== 'an object') {
    throw wrongType('the definition', 'an object with type and the coefficients', definition);
  }
  const given = { ...(definition as Record<string, unknown>) };
  const type = FAMILY_NAMES[expectChoice(given.type, 'type', FAMILY_NAMES)];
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
  const numbers = letters.map((letter, place) => {
    const value = given[letter];
    if (value === undefined && optional.includes(letter)) return undefined;
    if (value === undefined && type === 'edwards' && letter === 'a') return encodeNumber(1n);
    if (typeof value !== 'bigint') throw wrongType(letter, 'a bigint, such as 97n', value);
    const wraps = value < 0n && type !== 'binary' && (place === 1 || place === 2);
    const number = wraps ? value + (params.p as bigint) : value;
    if (number < 0n)
      throw new CurvecraftError('INVALID_ARGUMENT', `${letter} is negative, and out of range`);
    if (bitLength(number) > MAX_BITS) {
      const message = 'the curve is too large: its field may have at most 576 bits';
      throw new CurvecraftError('LIMIT_EXCEEDED', message, { reason: 'too-large' });
    }
    params[letter] = number;
    return encodeNumber(number);
  });
  const [modulus, a, b, gx, gy, n, h] = numbers as Uint8Array[];
  return {
    name,
    params: Object.freeze(params) as unknown as CurveDefinition,
    wanted: { row: undefined, numbers: { family: type, modulus, a, b, gx, gy, n, h } },
    id: `${type} ${numbers.join(' ')}`,
  };
}

/** The same, once the core has checked it and found what was left out. */
export function checkedParameters({ name, params, wanted }: DomainParameters): DomainParameters {
  const { gx, gy, n, h } = askParams(wanted);
  return customParameters(name, { ...params, gx, gy, n, h });
}
