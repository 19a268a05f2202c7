// The whole build: finds what is out of date, compiles it in two lanes, and lays out dist/.
import { existsSync, readFileSync } from 'node:fs';
import { fromRoot } from '../support/paths.js';
import { say, warn } from '../support/process.js';
import { compileAddon, freshAddons, hostTarget, isAddonFresh } from './addons.js';
import { LANES } from './cargo.js';
import { buildElliptic } from './elliptic.js';
import { writeSources } from './generated.js';
import { layOut } from './layout.js';
import { compileModule, isModuleFresh, modulePath } from './modules.js';
import { chosenParts } from './parts.js';
import { platformName } from './platforms.js';
import { hash, hashOfInput, isFresh, stamp } from './stamps.js';
import {
  ensureDependencies,
  findEmscripten,
  requireRust,
  warnOfMissingEmscripten,
} from './tools.js';

/**
 * @typedef {object} BuildOptions
 * @property {'native' | 'wasm'} [only] Builds one backend and leaves the other out.
 * @property {string[]} [parts] Those that `CURVECRAFT_CURVES` names by default.
 * @property {string[]} [targets] Rust targets to build an addon for, besides this machine.
 * @property {string[]} [released] Rust targets to build a release's addon for, in place of those.
 * @property {boolean} [lenient] Downloads no Emscripten, and goes on if the addon fails to build.
 */

/**
 * Brings dist/ up to date.
 * @param {BuildOptions} [options]
 */
export async function buildPackage({
  only,
  parts = chosenParts(),
  targets = [],
  released,
  lenient = false,
} = {}) {
  requireRust();
  await ensureDependencies();
  const withWasm = only !== 'native';
  const emscripten = withWasm ? await findEmscripten(!lenient) : undefined;

  const wanted =
    released?.map((target) => ({ target, isReleased: true })) ??
    [await hostTarget(), ...targets].map((target) => ({ target }));
  const addons = only === 'wasm' ? [] : wanted.filter((addon) => !isAddonFresh(addon, parts));
  const modules = withWasm ? parts.filter((part) => !isModuleFresh(part, emscripten)) : [];
  // Hash the sources before compiling them, so that an edit made meanwhile counts as a change.
  for (const folder of ['core', 'native', 'wasm', 'wipe']) hashOfInput(folder);
  await compile({ parts, addons, modules, emscripten, lenient });

  await layOutIfChanged(parts, withWasm, only === 'wasm' ? [] : freshAddons(parts));
  await buildElliptic();
  if (withWasm && !emscripten) warnOfMissingEmscripten();
}

/** Whether every chosen part has been built before, so that a whole build has little to do. */
export async function hasWholeBuild() {
  requireRust();
  const parts = chosenParts();
  const hasAddon = isAddonFresh({ target: await hostTarget() }, parts);
  return hasAddon && parts.every((part) => existsSync(modulePath(part)));
}

/**
 * Each lane takes the next job. An addon takes longest and then the lab, so they come first.
 * @param {object} work
 * @param {string[]} work.parts
 * @param {import('./addons.js').Addon[]} work.addons
 * @param {string[]} work.modules
 * @param {import('./modules.js').Emscripten} work.emscripten
 * @param {boolean} work.lenient
 */
async function compile({ parts, addons, modules, emscripten, lenient }) {
  /** @param {unknown} error */
  function goOnWithoutAddon(error) {
    if (!lenient) throw error;
    warn('The addon did not build, so Node will use WebAssembly.', String(error));
  }

  /** @type {{ name: string, run: (lane: string) => Promise<void> }[]} */
  const queue = [
    ...addons.map((addon) => ({
      name: `${platformName(addon.target)}.node`,
      run: (/** @type {string} */ lane) => compileAddon(addon, parts, lane).catch(goOnWithoutAddon),
    })),
    ...modules.toReversed().map((part) => ({
      name: `${part}.wasm`,
      run: (/** @type {string} */ lane) => compileModule(part, emscripten, lane),
    })),
  ];
  const count = queue.length;
  let done = 0;

  /** @param {string} lane */
  async function drain(lane) {
    for (let job = queue.shift(); job; job = queue.shift()) {
      const start = performance.now();
      await job.run(lane);
      const seconds = ((performance.now() - start) / 1000).toFixed(1);
      say(`[${++done}/${count}] ${job.name} took ${seconds} s`);
    }
  }

  if (count > 0) say(`compiling ${queue.map(({ name }) => name).join(', ')}`);
  await Promise.all(LANES.map(drain)).finally(() => queue.splice(0));
}

/**
 * @param {string[]} parts
 * @param {boolean} withWasm
 * @param {{ path: string, file: string }[]} addons
 */
async function layOutIfChanged(parts, withWasm, addons) {
  const binaries = [...(withWasm ? parts.map(modulePath) : []), ...addons.map(({ path }) => path)];
  const settings = [
    parts,
    addons.map(({ file }) => file),
    binaries.map((path) => hash(readFileSync(path))),
  ];
  const output = fromRoot('dist/addons');
  writeSources();
  if (isFresh(output, settings)) return;
  await layOut(parts, withWasm, addons);
  stamp(output, settings, ['js/src', 'scripts/build', 'tsconfig.json', 'package-lock.json']);
  say(`dist/ holds ${parts.length} parts`);
}
