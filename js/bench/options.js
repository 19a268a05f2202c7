// The benchmark's command line.
import { parseArgs } from 'node:util';
import { OPERATIONS } from 'curvecraft/bench';
import { chosenParts, EXPORTS } from '../../scripts/build/parts.js';

const MEASURES = [...OPERATIONS, 'async', 'startup', 'drop-ins'];

/** What `--help` prints. */
export const USAGE = `npm run bench:peers -- [CURVE...] [options]

  CURVE            an export name, such as p256, k283 or ed25519; all by default
  --backend NAME   native or wasm; both by default
  --only A,B       some of ${MEASURES.join(', ')}
  --json FILE      also writes the figures, in the shape of js/bench/report.d.ts
  --quick          gives a row at most 0.2 s to settle, and not 2 s`;

/** Throws an `Error` that names the argument, if one is not known. */
export function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      backend: { type: 'string' },
      only: { type: 'string' },
      json: { type: 'string' },
      quick: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  const built = chosenParts().filter((part) => EXPORTS.includes(part));
  const measures = choose('measure', MEASURES, values.only);
  return {
    help: values.help,
    json: values.json,
    curves: choose('curve', built, positionals.join(',')),
    backends: choose('backend', /** @type {const} */ (['native', 'wasm']), values.backend),
    operations: OPERATIONS.filter((operation) => measures.includes(operation)),
    scaling: measures.includes('async'),
    startup: measures.includes('startup'),
    dropIns: measures.includes('drop-ins') && built.includes('p256'),
    effort: values.quick ? { turn: 2, budget: 200 } : { turn: 10, budget: 2000 },
  };
}

/**
 * Those of `known` that a list with commas names, or all of them if it is empty.
 * @template {string} T
 * @param {string} what
 * @param {readonly T[]} known
 * @param {string} [list]
 */
function choose(what, known, list = '') {
  const names = list.split(',').filter(Boolean);
  const unknown = names.find((name) => !known.some((each) => each === name));
  if (unknown) throw new Error(`there is no ${what} "${unknown}": choose from ${known.join(', ')}`);
  return known.filter((name) => names.length === 0 || names.includes(name));
}
