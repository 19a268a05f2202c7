// Compiles the WebAssembly modules.
import { existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { run, which } from '../support/process.js';
import { cargoBuild, KEEPS_SYMBOLS, rustFlags, TARGET_FOLDER } from './cargo.js';
import { SERVICES } from './parts.js';
import { writePrograms } from './programs.js';
import { ensureBindgen, ensureRustTarget } from './tools.js';

const TARGET = 'wasm32-unknown-unknown';
const FINISHED = join(TARGET_FOLDER, 'curvecraft', KEEPS_SYMBOLS ? 'wasm-with-symbols' : 'wasm');

/** @typedef {Record<string, string> | undefined} Emscripten */

/** @type {(name: string) => string} */
const compiledPath = (name) => join(TARGET_FOLDER, TARGET, 'module', `${name}.wasm`);

/** @type {(name: string) => string} */
export const modulePath = (name) => join(FINISHED, `${name}.wasm`);

/** The glue that wasm-bindgen writes. It is the same for every module. */
export const GLUE_PATH = join(FINISHED, 'glue.js');

/**
 * Brings these modules up to date.
 * @param {string[]} modules
 * @param {Emscripten} emscripten
 * @param {boolean} yields Whether to give way to the addon, whose curves are one long task.
 */
export async function buildModules(modules, emscripten, yields) {
  const [bindgen] = await Promise.all([
    ensureBindgen(),
    compile(modules, { env: emscripten, yields }),
  ]);
  const tools = [bindgen, fileURLToPath(import.meta.url)];
  const queue = modules.filter(
    (name) => !isNewer(modulePath(name), [compiledPath(name), ...tools]),
  );
  const workers = Array.from({ length: availableParallelism() }, async () => {
    for (let name = queue.pop(); name; name = queue.pop()) await finish(name, bindgen, emscripten);
  });
  await Promise.all(workers);
}

/** @type {(output: string, inputs: string[]) => boolean} */
const isNewer = (output, inputs) =>
  existsSync(output) && inputs.every((path) => statSync(path).mtimeMs < statSync(output).mtimeMs);

/**
 * The lab and key files turn on features of the core that a curve's module is built without, so
 * they have a run of Cargo to themselves.
 * @param {string[]} modules
 * @param {import('../support/process.js').RunOptions} options
 */
async function compile(modules, options) {
  await ensureRustTarget(TARGET);
  writePrograms();
  const services = modules.filter((name) => SERVICES.includes(name));
  const runs = [
    { programs: services, features: services },
    { programs: modules.filter((name) => !SERVICES.includes(name)), features: [] },
  ];
  for (const { programs, features } of runs.filter(({ programs }) => programs.length > 0)) {
    const profile = ['--profile', 'module', '--target', TARGET, ...rustFlags(TARGET)];
    const crate = ['--package', 'curvecraft-wasm', `--features=${features}`];
    await cargoBuild([...profile, ...crate, ...programs.map((bin) => `--bin=${bin}`)], options);
  }
}

/**
 * Takes a module through wasm-bindgen, and through the `wasm-opt` that comes with Emscripten.
 * @param {string} name
 * @param {string} bindgen
 * @param {Emscripten} emscripten
 */
async function finish(name, bindgen, emscripten) {
  const folder = join(FINISHED, name);
  const module = join(folder, 'module_bg.wasm');
  await run(bindgen, [compiledPath(name), folder]);
  const tools = emscripten && dirname(emscripten.CURVECRAFT_EMCC);
  const wasmOpt = tools && which('wasm-opt', [tools, join(tools, '../bin')]);
  if (wasmOpt) await shrink(wasmOpt, module);
  renameSync(join(folder, 'module_bg.js'), GLUE_PATH);
  renameSync(module, modulePath(name));
  rmSync(folder, { recursive: true });
}

/**
 * @param {string} wasmOpt
 * @param {string} module
 */
function shrink(wasmOpt, module) {
  const features = 'simd bulk-memory reference-types multivalue sign-ext nontrapping-float-to-int';
  const args = [
    // Higher levels take five times as long, for a module that is 1% shorter and no faster.
    '-O1',
    '--no-validation',
    // The first kilobyte is the far end of the stack, which no call comes near.
    '--low-memory-unused',
    '--zero-filled-memory',
    // Engines ignore the alignment of a load, and equal hints compress better.
    '--dealign',
    '--strip-target-features',
    ...features.split(' ').map((name) => `--enable-${name}`),
    ...(KEEPS_SYMBOLS ? ['--debuginfo'] : []),
  ];
  return run(wasmOpt, [...args, module, '-o', module], { env: { BINARYEN_CORES: '1' } });
}
