// The time from the start of an import to the first signature, each time in a new process.
import { run } from '../../scripts/support/process.js';

/** The file of @noble/curves that holds each curve it has. @type {Record<string, string>} */
const NOBLE_FILES = { p256: 'nist', p384: 'nist', p521: 'nist', secp256k1: 'secp256k1' };

/**
 * @param {string} curve
 * @param {import('./report.js').Backend[]} backends
 * @param {number} rounds
 * @returns {Promise<import('./report.js').Startup[]>}
 */
export async function measureStartup(curve, backends, rounds) {
  /** @type {(Pick<import('./report.js').Startup, 'library' | 'backend'> & { from: string })[]} */
  const field = backends.map((backend) => ({ library: 'curvecraft', backend, from: 'curvecraft' }));
  if (curve in NOBLE_FILES) {
    field.push({ library: '@noble/curves', from: `@noble/curves/${NOBLE_FILES[curve]}.js` });
  }
  const times = field.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < rounds; round++) {
    for (const [i, { from, backend }] of field.entries())
      times[i].push(await once(curve, from, backend));
  }
  return field.map(({ library, backend }, i) => ({
    curve,
    library,
    backend,
    milliseconds: times[i].toSorted((a, b) => a - b)[rounds >> 1],
  }));
}

/**
 * @param {string} name
 * @param {string} from
 * @param {string | undefined} backend
 */
async function once(name, from, backend) {
  const program = `
    const start = performance.now();
    const { ${name}: curve } = await import('${from}');
    curve.sign(new Uint8Array(32), new Uint8Array(curve.lengths.secretKey).fill(7, 2));
    const elapsed = performance.now() - start;
    process.stdout.write(String(elapsed));`;
  const options = { env: { CURVECRAFT_BACKEND: backend }, capture: true };
  return Number(await run(process.execPath, ['--input-type=module', '--eval', program], options));
}
