// The core's tests of its fields, whose kernels differ from target to target.
import { ensureRustTarget } from '../build/tools.js';
import { fromRoot } from './paths.js';
import { run } from './process.js';

/** The fields' own tests, and those of the curves that try the named curves' fields. */
const FIELD_TESTS = [
  { crate: ['--package=curvecraft-field'], filters: [] },
  {
    crate: ['--package=curvecraft-curves', '--no-default-features', '--features=all-fields,x25519'],
    filters: ['moduli::', 'fields_agree'],
  },
];

/**
 * Runs the tests of every curve's field on another target.
 * @param {string} target
 * @param {string[]} runner The command that runs a program built for it.
 * @param {Record<string, string> | undefined} env
 */
export async function testFields(target, runner, env) {
  await ensureRustTarget(target);
  const config = ['--config', `target.${target}.runner = ${JSON.stringify(runner)}`];
  for (const { crate, filters } of FIELD_TESTS) {
    const args = ['test', '--quiet', '--lib', ...crate, '--target', target, ...config];
    await run('cargo', [...args, '--', ...filters], { env });
  }
}

/**
 * The same on the C kernels of WebAssembly.
 * @param {Record<string, string> | undefined} env With Emscripten's.
 */
export function testSimdFields(env) {
  const node = [process.execPath, '--no-warnings', fromRoot('scripts/support/wasi.js')];
  return testFields('wasm32-wasip1', node, env);
}
