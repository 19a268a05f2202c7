// Compiles the WebAssembly modules, one for each part.
import { existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { run, which } from '../support/process.js';
import { cargoBuild, KEEPS_SYMBOLS, rustFlags, TARGET_FOLDER } from './cargo.js';
import { EXPORTS } from './parts.js';
import { writePrograms } from './programs.js';
import { ensureBindgen, ensureRustTarget } from './tools.js';

const TARGET = 'wasm32-unknown-unknown';
const FINISHED = join(TARGET_FOLDER, 'curvecraft', KEEPS_SYMBOLS ? 'wasm-with-symbols' : 'wasm');

/** @typedef {Record<string, string> | undefined} Emscripten */

/** @type {(part: string) => string} */
const compiledPath = (part) => join(TARGET_FOLDER, TARGET, 'module', `${part}.wasm`);

/** @type {(part: string) => string} */
export const modulePath = (part) => join(FINISHED, `${part}.wasm`);

/** The glue that wasm-bindgen writes. It is the same for every module. */
export const GLUE_PATH = join(FINISHED, 'glue.js');

/**
 * Brings these parts' modules up to date.
 * @param {string[]} parts
 * @param {Emscripten} emscripten
 * @param {boolean} yields Whether to give way to the addon, whose curves are one long task.
 */
export async function buildModules(parts, emscripten, yields) {
  const [bindgen] = await Promise.all([
    ensureBindgen(),
    compile(parts, { env: emscripten, yields }),
  ]);
  const tools = [bindgen, fileURLToPath(import.meta.url)];
  const queue = parts.filter((part) => !isNewer(modulePath(part), [compiledPath(part), ...tools]));
  const workers = Array.from({ length: availableParallelism() }, async () => {
    for (let part = queue.pop(); part; part = queue.pop()) await finish(part, bindgen, emscripten);
  });
  await Promise.all(workers);
}

/** @type {(output: string, inputs: string[]) => boolean} */
const isNewer = (output, inputs) =>
  existsSync(output) && inputs.every((path) => statSync(path).mtimeMs < statSync(output).mtimeMs);

/**
 * The lab and key files turn on features of the core that a curve's module is built without, so
 * they have a run of Cargo to themselves.
 * @param {string[]} parts
 * @param {import('../support/process.js').RunOptions} options
 */
async function compile(parts, options) {
  await ensureRustTarget(TARGET);
  writePrograms();
  const services = parts.filter((part) => !EXPORTS.includes(part));
  const runs = [
    { programs: services, features: services },
    { programs: parts.filter((part) => EXPORTS.includes(part)), features: [] },
  ];
  for (const { programs, features } of runs.filter(({ programs }) => programs.length > 0)) {
    const profile = ['--profile', 'module', '--target', TARGET, ...rustFlags(TARGET)];
    const crate = ['--package', 'curvecraft-wasm', `--features=${features}`];
    await cargoBuild([...profile, ...crate, ...programs.map((bin) => `--bin=${bin}`)], options);
  }
}

/**
 * Takes a module through wasm-bindgen, and through the `wasm-opt` that comes with Emscripten.
 * @param {string} part
 * @param {string} bindgen
 * @param {Emscripten} emscripten
 */
async function finish(part, bindgen, emscripten) {
  const folder = join(FINISHED, part);
  const module = join(folder, 'module_bg.wasm');
  await run(bindgen, [compiledPath(part), folder]);
  const tools = emscripten && dirname(emscripten.CURVECRAFT_EMCC);
  const wasmOpt = tools && which('wasm-opt', [tools, join(tools, '../bin')]);
  if (wasmOpt) await shrink(wasmOpt, module);
  renameSync(join(folder, 'module_bg.js'), GLUE_PATH);
  renameSync(module, modulePath(part));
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
