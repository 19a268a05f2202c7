// The table in SECURITY.md. Its rows of kernels come from the lists that the proofs run on.
import { EXPORTS } from '../../scripts/build/parts.js';
import { table } from '../../scripts/support/manual.js';
import { kindsOf } from './kernels/addon.js';
import { rowOf } from './parts.js';

/** @typedef {import('../../scripts/build/parts.js').Row} Row */

const ROWS = [...new Set(EXPORTS.map(rowOf))];

/** @type {(rows: Row[]) => string} */
const names = (rows) => rows.map(({ label }) => label).join(', ');

/** The curves that have this kind of kernel proved, in the fewest words. @param {string} kind */
function curvesWith(kind) {
  const has = (/** @type {Row} */ row) => kindsOf(row).some(({ name }) => name === kind);
  const family = ROWS.filter((row) => (row.family === 'binary') === kind.includes('CLMUL'));
  const [some, others] = [family.filter(has), family.filter((row) => !has(row))];
  if (others.length > 2) return names(some);
  const all = `Every ${kind.includes('CLMUL') ? 'binary' : 'prime'} field`;
  return others.length > 0 ? `${all} but ${names(others)}` : all;
}

/** What is proved, what is open, what is only tested and what is trusted. */
export function standingTable() {
  const kinds = new Set(ROWS.flatMap(kindsOf).map(({ name }) => name));
  const rows = [
    [
      'Proved',
      'WebAssembly: the product, square, sum, difference and half, with their bounds',
      'Every prime field',
    ],
    ['Proved', 'WebAssembly: the product and the square', 'Every binary field'],
    ...Array.from(kinds, (kind) => [
      'Proved',
      `The addon: the functions that multiply and square with ${kind}`,
      curvesWith(kind),
    ]),
    [
      'Proved',
      'The source of the point formulas equals the affine law, in the cases that it claims',
      'Every coordinate system',
    ],
    [
      'Proved',
      'The source of the point formulas gives a lazy sum only settled operands',
      'Every prime field',
    ],
    [
      'Proved',
      'WebAssembly: no secret steers a branch, an address or a division, for all secrets and for the public inputs that the proof tries',
      'Every curve and scheme',
    ],
    [
      'Open',
      "The copies of a product or square that the compiler inlines into the addon's point formulas. They have the source of the proved functions, and do most of the work where they exist",
      'ADX and IFMA up to 256 bits, and the binary fields',
    ],
    [
      'Open',
      "The addon's product and square with ADX, where they exist only inline",
      names(ROWS.filter(({ reduction }) => reduction === 'Folded')),
    ],
    [
      'Tested',
      "The addon's sums, its portable kernels, its constant time, and the addons of other platforms",
      'Every curve',
    ],
    [
      'Tested',
      'Inversion, square roots, arithmetic modulo n, multiplication by a scalar, hashes, the schemes, key files and all TypeScript',
      'Every curve',
    ],
    [
      'Trusted',
      'The prover, with Singular, WABT and objdump. Each call of `declassify`. The compiler, for what is proved of source. The JavaScript engine. The CPU',
      '',
    ],
  ];
  return table(['Standing', 'What', 'Where'], rows);
}
