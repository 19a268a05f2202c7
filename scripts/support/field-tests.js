// The core's tests of its fields, whose kernels differ from target to target.
import { ensureRustTarget } from '../build/tools.js';
import { fromRoot } from './paths.js';
import { run } from './process.js';

const FIELD_TESTS = ['field::', 'fields_agree'];

/**
 * Runs the tests of every curve's field on another target.
 * @param {string} target
 * @param {string[]} runner The command that runs a program built for it.
 * @param {Record<string, string> | undefined} env
 */
export async function testFields(target, runner, env) {
  await ensureRustTarget(target);
  const crate = [
    '--package',
    'curvecraft-core',
    '--lib',
    '--no-default-features',
    '--features=all-fields,x25519',
  ];
  const config = ['--config', `target.${target}.runner = ${JSON.stringify(runner)}`];
  const args = ['test', '--quiet', ...crate, '--target', target, ...config, '--', ...FIELD_TESTS];
  await run('cargo', args, { env });
}

/**
 * The same on the C kernels of WebAssembly.
 * @param {Record<string, string> | undefined} env With Emscripten's.
 */
export function testSimdFields(env) {
  const node = [process.execPath, '--no-warnings', fromRoot('scripts/support/wasi.js')];
  return testFields('wasm32-wasip1', node, env);
}
