// Compiles the WebAssembly modules, one for each part.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { run, which } from '../support/process.js';
import { CARGO_HOME, cargoBuild, MANIFESTS } from './cargo.js';
import { featureOf } from './parts.js';
import { isFresh, STORE, sourcesIn, stamp } from './stamps.js';
import { ensureBindgen, ensureRustTarget } from './tools.js';

const TARGET = 'wasm32-unknown-unknown';
const INPUTS = [...MANIFESTS, 'wasm/Cargo.toml', 'wasm/bindgen', 'scripts/build/modules.js'];

/**
 * Cargo's settings for the parts with the least room in their bundles. Hot code asks for its own
 * inlining, and so loses little.
 * @type {Record<string, string[] | undefined>}
 */
const FOR_SIZE = {
  p256: ['package.curvecraft-core.opt-level = "s"'],
  // Unless it is inlined, wasm-bindgen imports a way to throw.
  keys: ['opt-level = "z"', 'package.sha2.opt-level = 3', 'package.wasm-bindgen.opt-level = 3'],
};

/** Where the files lie that a module's assertions name. */
const SOURCES = ['core/src/', '/rustc/', CARGO_HOME];

/** @typedef {Record<string, string> | undefined} Emscripten */

/** @type {(part: string) => string} */
export const modulePath = (part) => join(STORE, 'wasm', `${part}.wasm`);

/** The glue that wasm-bindgen writes. It is the same for every module. */
export const GLUE_PATH = join(STORE, 'wasm/glue.js');

/** @type {(emscripten: Emscripten) => unknown} */
const settings = (emscripten) => [Boolean(emscripten), 'CURVECRAFT_SYMBOLS' in process.env];

/** @type {(part: string, emscripten: Emscripten) => boolean} */
export const isModuleFresh = (part, emscripten) => isFresh(modulePath(part), settings(emscripten));

/** @type {Promise<string> | undefined} */
let bindgen;

/**
 * Compiles one module into the store.
 * @param {string} part
 * @param {Emscripten} emscripten
 * @param {string} lane
 */
export async function compileModule(part, emscripten, lane) {
  bindgen ??= ensureRustTarget(TARGET).then(() => ensureBindgen(lane));
  const program = await bindgen;
  const crate = ['--package', 'curvecraft-wasm', '--features', featureOf(part)];
  const profile = FOR_SIZE[part]?.flatMap((line) => ['--config', `profile.release.${line}`]) ?? [];
  await cargoBuild(lane, ['--release', '--target', TARGET, ...crate, ...profile], emscripten);

  const built = join(lane, TARGET, 'release');
  await run(program, [join(built, 'curvecraft_wasm.wasm'), built]);
  mkdirSync(join(STORE, 'wasm'), { recursive: true });
  blankPaths(join(built, 'module_bg.wasm'));
  await shrink(join(built, 'module_bg.wasm'), modulePath(part), emscripten);
  copyFileSync(join(built, 'module_bg.js'), GLUE_PATH);
  const sources = sourcesIn(join(built, 'curvecraft_wasm.d'));
  stamp(modulePath(part), settings(emscripten), [...INPUTS, ...sources]);
}

/**
 * Zeroes the names of source files in a module. A failed assertion traps without reading them, so
 * they would only lengthen the download and tell of the builder's home.
 * @param {string} path
 */
function blankPaths(path) {
  const bytes = readFileSync(path);
  for (const folder of SOURCES) {
    for (let at = bytes.indexOf(folder); at >= 0; at = bytes.indexOf(folder, at + 1)) {
      const name = /^[^\0]*?\.rs\0/.exec(bytes.toString('latin1', at, at + 512));
      if (name) bytes.fill(0, at, at + name[0].length);
    }
  }
  writeFileSync(path, bytes);
}

/**
 * Copies a module through the `wasm-opt` that comes with Emscripten, if there is one.
 * @param {string} from
 * @param {string} to
 * @param {Emscripten} emscripten
 */
async function shrink(from, to, emscripten) {
  const folder = emscripten && dirname(emscripten.CURVECRAFT_EMCC);
  const program = folder && which('wasm-opt', [folder, join(folder, '../bin')]);
  if (!program) return copyFileSync(from, to);
  const features = 'simd bulk-memory reference-types multivalue sign-ext nontrapping-float-to-int';
  const names = 'CURVECRAFT_SYMBOLS' in process.env ? ['--debuginfo'] : [];
  await run(program, [
    '-Oz',
    '--converge',
    // The first kilobyte is the far end of the stack, which no call comes near.
    '--low-memory-unused',
    '--zero-filled-memory',
    // Engines ignore the alignment of a load, and equal hints compress better.
    '--dealign',
    '--strip-target-features',
    ...features.split(' ').map((name) => `--enable-${name}`),
    ...names,
    from,
    '-o',
    to,
  ]);
}
