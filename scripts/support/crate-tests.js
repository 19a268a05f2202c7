// The tests of the core's crates, on this machine.
import { EXPORTS, featureOf } from '../build/parts.js';
import { run } from './process.js';

/** Runs the AVX-512 kernels on a software twin of their instructions, so on any x86-64 CPU with AVX2. */
const TWIN = 'curvecraft-field/avx512-twin';

/** @type {(crates: string[], features: string[]) => Promise<string>} */
function cargoTest(crates, features) {
  const packages = crates.map((name) => `--package=curvecraft-${name}`);
  const chosen = ['--no-default-features', `--features=${features}`];
  return run('cargo', ['test', '--quiet', '--lib', ...packages, ...chosen]);
}

/**
 * The crates above the curves name the few curves that their tests need. In one run with the tests
 * of the curves, every curve would be compiled a second time for them.
 * @param {string[]} parts
 */
export async function testCrates(parts) {
  const curves = parts.filter((part) => EXPORTS.includes(part)).map(featureOf);
  await cargoTest(
    ['protocol', 'hash', 'field', 'point', 'mul', 'curves', 'wipe'],
    [...curves, TWIN],
  );
  const above = ['scheme', 'wire'];
  if (parts.includes('keys')) above.push('encoding');
  if (parts.includes('lab')) above.push('lab');
  await cargoTest(above, [TWIN]);
}
