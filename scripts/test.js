// `npm test`: builds the package and runs every suite. A suite whose tool is missing is skipped
// aloud, except in CI, where that is a failure.
import { buildPackage } from './build/package.js';
import { chosenParts } from './build/parts.js';
import { ensureRustTarget, findEmscripten } from './build/tools.js';
import { fromRoot } from './support/paths.js';
import { main, run, say, which } from './support/process.js';

const ARM = 'aarch64-unknown-linux-gnu';
const ARM_LINKER = 'aarch64-linux-gnu-gcc';
const WASI = 'wasm32-wasip1';

/** The core's tests of its fields, whose kernels differ from target to target. */
const FIELD_TESTS = ['field::', 'fields_agree'];

/** @type {string[]} */
const summary = [];
let failed = false;

/**
 * Runs a suite, and goes on to the next whatever comes of it.
 * @param {string} name
 * @param {() => Promise<unknown>} body
 */
async function suite(name, body) {
  say(name);
  const start = performance.now();
  const outcome = await body().then(
    () => 'ok     ',
    (error) => {
      say(error.message);
      failed = true;
      return 'FAILED ';
    },
  );
  summary.push(`${outcome} ${name} (${Math.round((performance.now() - start) / 1000)} s)`);
}

/**
 * Whether a suite's tools are all there. Records the suite as skipped if they are not.
 * @param {string} name
 * @param {Record<string, string | undefined>} tools Their paths, by name.
 */
function hasTools(name, tools) {
  const missing = Object.keys(tools).filter((tool) => !tools[tool]);
  if (missing.length === 0) return true;
  failed ||= Boolean(process.env.CI);
  summary.push(`${process.env.CI ? 'FAILED ' : 'skipped'} ${name}: needs ${missing.join(' and ')}`);
  return false;
}

/** @type {(parts: string[]) => string[]} */
const only = (parts) => [
  '--no-default-features',
  `--features=${parts.map((part) => `curvecraft-core/${part}`).join(',')}`,
];

/**
 * Runs the tests of every curve's field on another target.
 * @param {string} target
 * @param {string[]} runner The command that runs a program built for it.
 * @param {Record<string, string> | undefined} env
 */
async function testFields(target, runner, env) {
  await ensureRustTarget(target);
  const crate = ['--package', 'curvecraft-core', '--lib', ...only(['all-fields', 'x25519'])];
  const config = ['--config', `target.${target}.runner = ${JSON.stringify(runner)}`];
  const args = ['test', '--quiet', ...crate, '--target', target, ...config, '--', ...FIELD_TESTS];
  await run('cargo', args, { env });
}

/** @param {string[]} parts */
async function testCore(parts) {
  await suite('the core', () => run('cargo', ['test', '--quiet', '--lib', ...only(parts)]));

  const arm = 'the fields on AArch64';
  if (hasTools(arm, { 'qemu-aarch64': which('qemu-aarch64'), [ARM_LINKER]: which(ARM_LINKER) })) {
    const qemu = ['qemu-aarch64', '-L', '/usr/aarch64-linux-gnu'];
    const linker = { CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER: ARM_LINKER };
    await suite(arm, () => testFields(ARM, qemu, linker));
  }

  const simd = 'the fields in WebAssembly SIMD128';
  const emscripten = await findEmscripten(false);
  if (hasTools(simd, { Emscripten: emscripten?.CURVECRAFT_EMCC })) {
    const node = [process.execPath, '--no-warnings', fromRoot('scripts/support/wasi.js')];
    await suite(simd, () => testFields(WASI, node, emscripten));
  }
}

async function checkConstantTime() {
  // The check installs valgrind through micromamba if it must.
  if (hasTools('constant time', { valgrind: which('valgrind') ?? which('micromamba') })) {
    await suite('constant time', () => run(process.execPath, ['scripts/constant-time.js']));
  }
}

async function testPackage() {
  const chromium =
    process.env.CHROMIUM ??
    which('chromium') ??
    which('chromium-browser') ??
    which('google-chrome');
  const projects = hasTools('the package in a browser', { Chromium: chromium })
    ? []
    : ['--project', '!browser', '--project', '!page'];
  const vitest = fromRoot('node_modules/vitest/vitest.mjs');
  await suite('the package', () => run(process.execPath, [vitest, 'run', ...projects]));
}

await main(async () => {
  await buildPackage();
  // The constant-time check spends most of its time in one compiler thread, and prints little.
  await Promise.all([checkConstantTime(), testCore(chosenParts())]);
  await testPackage();

  console.log(`\n${summary.join('\n')}`);
  if (failed) throw new Error('a suite failed');
});
