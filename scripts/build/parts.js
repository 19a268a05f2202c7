// A part is a curve, a scheme that stands apart from its curve, `lab` or `keys`: one feature of the
// addon, which has a WebAssembly module too.
import { fromRoot, readJson } from '../support/paths.js';

/**
 * A row of `core/curves.json`, whose columns docs/internals/adding-a-curve.md describes.
 * @typedef {Record<'name' | 'label' | 'about' | 'modulus' | 'a' | 'b' | 'gx' | 'gy' | 'n', string> & {
 *   family: 'prime' | 'binary' | 'edwards', h: number, oids: string[], aliases: string[],
 *   reduction?: string, ristrettoOf?: string,
 *   lowS?: boolean, isDeterministic?: boolean,
 *   excludesMinusOne?: boolean, schemes?: string[], oprf?: boolean,
 *   apart?: Record<string, string[]>,
 * }} Row
 */

/** Every row, at its number. @type {Row[]} */
export const ROWS = readJson(fromRoot('core/curves.json'));

/** The rows of `listCurves()`. */
export const LISTED = ROWS.filter(({ family }) => family !== 'edwards');

/** Their export names. */
export const CURVES = LISTED.map(({ name }) => name);

/** The parts with an export of their own name, from `curvecraft` and from `curvecraft/NAME`. */
export const EXPORTS = [...CURVES, ...ROWS.flatMap(({ apart = {} }) => Object.keys(apart))];

/** The parts that are no curve or scheme. */
export const SERVICES = ['lab', 'keys'];

/** Every part. */
export const PARTS = [...EXPORTS, ...SERVICES];

/** The rows of `listCurves()` that lie over the same field as this one. @param {Row} row */
export const overFieldOf = (row) => LISTED.filter(({ modulus }) => modulus === row.modulus);

/** Parts that have most of their code in common: the curves over a field, or a row's other exports. */
const SHARERS = [
  ...LISTED.map((row) => overFieldOf(row).map(({ name }) => name)),
  ...ROWS.map(({ apart = {} }) => Object.keys(apart)),
];

/** The name of a part's module. @param {string} part */
export const moduleOf = (part) => SHARERS.find((parts) => parts.includes(part))?.join('_') ?? part;

/** The modules of some parts. @param {string[]} parts */
export const modulesOf = (parts) => [...new Set(parts.map(moduleOf))];

/** Each import path below `curvecraft`, and its file in js/src/. A new one needs only its row. */
export const SUBPATHS = Object.fromEntries([
  ...['bench', 'group', 'keys', 'lab', 'oprf'].map((name) => [name, `${name}/index`]),
  ...['ecdh', 'tiny-secp256k1', 'webcrypto'].map((name) => [`compat/${name}`, `compat/${name}`]),
  ...EXPORTS.map((name) => [name, `curves/${name}`]),
]);

/** The parts that `CURVECRAFT_CURVES` names, or all of them. */
export function chosenParts() {
  const names = process.env.CURVECRAFT_CURVES?.match(/[^\s,]+/g) ?? PARTS;
  const unknown = names.find((name) => !PARTS.includes(name));
  if (unknown) {
    throw new Error(`CURVECRAFT_CURVES names "${unknown}"; the parts are ${PARTS.join(', ')}`);
  }
  return PARTS.filter((part) => names.includes(part));
}

/**
 * The feature of a binding that turns a part on.
 * @param {string} part
 */
export const featureOf = (part) => (EXPORTS.includes(part) ? `curvecraft-curves/${part}` : part);
