// Finds the tools of the build, and installs those that are missing.
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { CACHE, fromRoot, readJson, write } from '../support/paths.js';
import { npm, run, say, warn, which } from '../support/process.js';
import { cargoBuild, TARGET_FOLDER } from './cargo.js';
import { fingerprint } from './fingerprint.js';
import { fromCondaForge } from './installs.js';

const EMSCRIPTEN_VERSION = '4.0.9';

/**
 * Installs the development dependencies unless each is there at its version.
 * @param {string[]} [names] Those that are needed, if not all. A first install leaves out the rest.
 */
export async function ensureDependencies(names) {
  const { devDependencies } = readJson(fromRoot('package.json'));
  const wanted = Object.entries(devDependencies).filter(([name]) => names?.includes(name) ?? true);
  const installed = wanted.every(([name, version]) => {
    const manifest = fromRoot('node_modules', name, 'package.json');
    return existsSync(manifest) && readJson(manifest).version === version;
  });
  if (installed) return;
  say('installing the development dependencies');
  // With scripts, npm would run `prepare`, and so this build again. The other flags undo those of
  // an outer `npm pack --dry-run` or `npm install --global`, which reach us in the environment.
  const flags = ['--ignore-scripts', '--include=dev', '--no-dry-run', '--no-global'];
  const args = ['ci', ...flags, '--no-audit', '--no-fund'];
  if (!names || existsSync(fromRoot('node_modules'))) return npm(args, { capture: true });

  // npm takes from a lock file only what the manifest beside it asks for.
  const cwd = join(TARGET_FOLDER, 'some-dependencies');
  write(join(cwd, 'package.json'), JSON.stringify({ devDependencies: Object.fromEntries(wanted) }));
  copyFileSync(fromRoot('package-lock.json'), join(cwd, 'package-lock.json'));
  await npm(args, { cwd, capture: true });
  renameSync(join(cwd, 'node_modules'), fromRoot('node_modules'));
}

/** Fails with advice if there is no Rust. */
export function requireRust() {
  if (!which('cargo')) throw new Error('building needs Rust: see https://rustup.rs');
}

/** @type {Promise<unknown>} Two runs of rustup at once would trip over each other. */
let rustupIsFree = Promise.resolve();

/**
 * Has rustup add a target that Rust lacks.
 * @param {string} target
 */
export async function ensureRustTarget(target) {
  const query = ['--print', 'target-libdir', '--target', target];
  if (existsSync((await run('rustc', query, { capture: true })).trim())) return;
  if (!which('rustup')) throw new Error(`Rust lacks the target ${target}, and there is no rustup`);
  rustupIsFree = rustupIsFree.then(() => run('rustup', ['target', 'add', target]));
  await rustupIsFree;
}

/**
 * The environment that gives the core's build script Emscripten, if there is one to be had.
 * @param {boolean} mayInstall
 * @returns {Promise<Record<string, string> | undefined>}
 */
export async function findEmscripten(mayInstall) {
  const { CURVECRAFT_EMCC, EMSDK, PATH } = process.env;
  if (CURVECRAFT_EMCC === '') return undefined;
  const own =
    CURVECRAFT_EMCC ??
    which('emcc') ??
    (EMSDK ? which('emcc', [join(EMSDK, 'upstream/emscripten')]) : undefined);
  if (own) return { CURVECRAFT_EMCC: own };

  const prefix = join(CACHE, `emscripten-${EMSCRIPTEN_VERSION}`);
  const bin = join(prefix, 'bin');
  if (!which('emcc', [bin]) && mayInstall && which('micromamba')) {
    const packages = [`emscripten=${EMSCRIPTEN_VERSION}`];
    await fromCondaForge(basename(prefix), packages).catch((error) => say(error.message));
  }
  const cached = which('emcc', [bin]);
  // It needs its own Python and LLVM, which go last so that they hide no tool of Cargo's.
  return cached ? { CURVECRAFT_EMCC: cached, PATH: `${PATH}${delimiter}${bin}` } : undefined;
}

/** Says what a build without Emscripten loses. */
export function warnOfMissingEmscripten() {
  warn(
    'No Emscripten: the WebAssembly modules get the portable Rust kernels, which are',
    'correct but slower. For the SIMD kernels put emcc on PATH, set EMSDK, or install',
    'micromamba, and run `npm run build` again.',
  );
}

/** The program of `wasm/bindgen`, which is compiled once for each version of wasm-bindgen. */
export async function ensureBindgen() {
  const lock = readFileSync(fromRoot('Cargo.lock'), 'utf8');
  const version = lock.match(/name = "wasm-bindgen"\s+version = "(.*)"/)?.[1];
  const file = `curvecraft-bindgen${process.platform === 'win32' ? '.exe' : ''}`;
  const key = fingerprint(['wasm/bindgen'], [process.platform, process.arch]);
  const program = join(CACHE, `bindgen-${version}-${key}`, file);
  if (!existsSync(program)) {
    say('compiling wasm-bindgen');
    await cargoBuild(['--profile', 'tool', '--package', 'curvecraft-bindgen']);
    mkdirSync(dirname(program), { recursive: true });
    // Another checkout may be looking, and must not see half a file.
    copyFileSync(join(TARGET_FOLDER, 'tool', file), `${program}.${process.pid}`);
    renameSync(`${program}.${process.pid}`, program);
  }
  return program;
}
