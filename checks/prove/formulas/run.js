// Builds and runs the program beside this file, which needs Singular.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TARGET_FOLDER } from '../../../scripts/build/cargo.js';
import { fromCondaForge } from '../../../scripts/build/installs.js';
import { filesUnder, fromRoot } from '../../../scripts/support/paths.js';
import { run } from '../../../scripts/support/process.js';
import { isWithin } from '../algebra/integers.js';
import { bitsIn, in29Bits } from '../kernels/forms.js';
import { demand } from '../refusal.js';
import { verdictOn } from '../report.js';

/** @typedef {import('../report.js').Verdict} Verdict */
/** @typedef {import('../../../scripts/build/parts.js').Row} Row */

const SINGULAR = '4.4.1';
const CRATE = 'curvecraft-prove-formulas';

/** Builds the program and installs Singular. Gives a function that proves a topic of `src/main.rs`. */
export async function formulaProver() {
  const folder = await fromCondaForge(`singular-${SINGULAR}`, [`singular=${SINGULAR}`]);
  await run('cargo', ['build', '--quiet', '--target-dir', TARGET_FOLDER, '--package', CRATE]);
  const env = { SINGULAR: join(folder, 'bin/Singular') };
  /** @type {(topic: string) => Promise<Verdict[]>} */
  return async (topic) => {
    const output = await run(join(TARGET_FOLDER, 'debug', CRATE), [topic], { env, capture: true });
    const lines = output.split('\n').filter(Boolean);
    return lines
      .map((line) => line.split('\t'))
      .map(([name, why]) => ({ name, refusal: why || undefined }));
  };
}

/** @type {(base: bigint, exponent: bigint, p: bigint) => bigint} */
const power = (base, exponent, p) =>
  exponent ? (power((base * base) % p, exponent >> 1n, p) * (exponent & 1n ? base : 1n)) % p : 1n;

/** What the proofs of the formulas assume of a curve. @type {(row: Row) => Verdict} */
export const assumptionsOf = (row) =>
  verdictOn({
    name: `what they assume of ${row.name}`,
    prove() {
      if (row.family === 'binary') return;
      const [p, a, d] = [row.modulus, row.a, row.b].map((hex) => BigInt(`0x${hex}`));
      demand(bitsIn(p) > 150, 'the algebra may have divided by its prime');
      const [ofA, ofD] = [a, d].map((c) => power(c, p >> 1n, p));
      demand(row.family !== 'edwards' || (ofA === 1n && ofD === p - 1n), 'its law is not complete');
      demand(lazySumsAreLoose(in29Bits(p)), 'a lazy sum of settled elements may not be loose');
    },
  });

/**
 * The lazy sums of 29-bit limbs, on intervals. A sum passes 2^29 from each limb to the next, unseen.
 * @param {import('../kernels/forms.js').Form} form
 */
export function lazySumsAreLoose({ settled, loose, width }) {
  return /** @type {const} */ (['value', 'limb']).every((part) => {
    const [least, most] = settled[part];
    const [passed, taken] = part === 'limb' ? [1n << BigInt(width), 1n] : [0n, 0n];
    return (
      isWithin([2n * least - passed, 2n * most - passed + taken], loose[part]) &&
      isWithin([least - most, most - least], loose[part])
    );
  });
}

/**
 * That no formula with a lazy sum lies outside the files that were run on bounds.
 * @param {Verdict[]} files
 */
export const noOtherLazySum = (files) =>
  verdictOn({
    name: 'no other lazy sum',
    prove() {
      const isFormula = (/** @type {string} */ file) =>
        /(?<!tests)\.rs$/.test(file) && !/^(field|lab)\//.test(file);
      const other = filesUnder(fromRoot('core'))
        .filter(
          (file) => isFormula(file) && !files.some(({ name }) => file === `point/src/${name}`),
        )
        .find((file) =>
          /_loose\(|_add_multiple\(/.test(readFileSync(fromRoot('core', file), 'utf8')),
        );
      demand(
        !other,
        `core/${other} has one, and checks/prove/formulas/src/bounds.rs does not run it`,
      );
    },
  });
