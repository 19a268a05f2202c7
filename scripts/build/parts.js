// A part is a curve, `lab` or `keys`: one feature of the core, and one WebAssembly module.
import { readFileSync } from 'node:fs';
import { fromRoot } from '../support/paths.js';

const features = readFileSync(fromRoot('core/Cargo.toml'), 'utf8');

/** The curves' export names. @type {string[]} */
export const CURVES = features.match(/^all-curves = \[([^\]]*)\]/m)?.[1].match(/\w+/g) ?? [];

/** Every part. */
export const PARTS = [...CURVES, 'lab', 'keys'];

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
export const featureOf = (part) => (CURVES.includes(part) ? `curvecraft-core/${part}` : part);
