// The whole build: finds what is out of date, compiles it in two lanes, and lays out dist/.
import { existsSync, readFileSync } from 'node:fs';
import { fromRoot } from '../support/paths.js';
import { say, warn } from '../support/process.js';
import { compileAddon, freshAddons, hostTarget, isAddonFresh, platformName } from './addons.js';
import { LANES } from './cargo.js';
import { writeSources } from './generated.js';
import { layOut } from './layout.js';
import { compileModule, isModuleFresh, modulePath } from './modules.js';
import { chosenParts } from './parts.js';
import { hash, hashOfInput, isFresh, stamp } from './stamps.js';
import {
  ensureDependencies,
  findEmscripten,
  requireRust,
  warnOfMissingEmscripten,
} from './tools.js';

/** Fewer modules than this do not repay compiling their dependencies in the addon's lane too. */
const MODULES_WORTH_SHARING = 4;

/**
 * @typedef {object} BuildOptions
 * @property {'native' | 'wasm'} [only] Builds one backend and leaves the other out.
 * @property {string[]} [parts] Those that `CURVECRAFT_CURVES` names by default.
 * @property {string[]} [targets] Rust targets to build an addon for, besides this machine.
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
  lenient = false,
} = {}) {
  requireRust();
  await ensureDependencies();
  const withWasm = only !== 'native';
  const emscripten = withWasm ? await findEmscripten(!lenient) : undefined;

  const wanted = only === 'wasm' ? [] : [await hostTarget(), ...targets];
  const addons = wanted.filter((target) => !isAddonFresh(target, parts));
  const modules = withWasm ? parts.filter((part) => !isModuleFresh(part, emscripten)) : [];
  // Hash the sources before compiling them, so that an edit made meanwhile counts as a change.
  for (const folder of ['core', 'native', 'wasm', 'wipe']) hashOfInput(folder);
  await compile({ parts, addons, modules, emscripten, lenient });

  await layOutIfChanged(parts, withWasm, only === 'wasm' ? [] : freshAddons(parts));
  if (withWasm && !emscripten) warnOfMissingEmscripten();
}

/** Whether every chosen part has been built before, so that a whole build has little to do. */
export async function hasWholeBuild() {
  requireRust();
  const parts = chosenParts();
  return (
    isAddonFresh(await hostTarget(), parts) && parts.every((part) => existsSync(modulePath(part)))
  );
}

/**
 * The first lane takes the addons and then helps the second with the modules.
 * @param {object} work
 * @param {string[]} work.parts
 * @param {string[]} work.addons
 * @param {string[]} work.modules
 * @param {import('./modules.js').Emscripten} work.emscripten
 * @param {boolean} work.lenient
 */
async function compile({ parts, addons, modules, emscripten, lenient }) {
  // The lab takes longest, and comes last but for keys.
  const queue = modules.toReversed();

  /** @param {string} lane */
  async function drain(lane) {
    for (let part = queue.shift(); part; part = queue.shift()) {
      await timed(`${part}.wasm`, compileModule(part, emscripten, lane));
    }
  }

  async function addonsThenModules() {
    for (const target of addons) {
      try {
        await timed(`${platformName(target)}.node`, compileAddon(target, parts, LANES[0]));
      } catch (error) {
        if (!lenient) throw error;
        warn('The addon did not build, so Node will use WebAssembly.', String(error));
      }
    }
    if (queue.length >= MODULES_WORTH_SHARING) await drain(LANES[0]);
  }

  const count = addons.length + modules.length;
  if (count > 0) say(`compiling ${count} of the addons and modules`);
  await Promise.all([addonsThenModules(), drain(LANES[1])]).finally(() => queue.splice(0));
}

/**
 * @param {string} name
 * @param {Promise<void>} work
 */
async function timed(name, work) {
  const start = performance.now();
  await work;
  say(`${name} took ${((performance.now() - start) / 1000).toFixed(1)} s`);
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
