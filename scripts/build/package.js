// The whole build: has Cargo bring the addons and the modules up to date, and lays out dist/.
import { existsSync, readFileSync } from 'node:fs';
import { fromRoot, write } from '../support/paths.js';
import { say, warn } from '../support/process.js';
import { buildAddon, freshAddons, hostTarget } from './addons.js';
import { buildElliptic } from './elliptic.js';
import { fingerprint } from './fingerprint.js';
import { writeSources } from './generated.js';
import { layOut } from './layout.js';
import { buildModules, modulePath } from './modules.js';
import { chosenParts } from './parts.js';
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
  const addons = only === 'wasm' ? [] : wanted;
  const notice = setTimeout(() => say(`compiling ${parts.join(', ')}`), 2000);
  const results = await Promise.allSettled([
    buildAddons(addons, parts, lenient),
    withWasm && buildModules(parts, emscripten),
  ]);
  clearTimeout(notice);
  for (const result of results) if (result.status === 'rejected') throw result.reason;

  await layOutIfChanged(parts, withWasm, only === 'wasm' ? [] : freshAddons(parts));
  await buildElliptic();
  if (withWasm && !emscripten) warnOfMissingEmscripten();
}

/** Whether every chosen part has been built before, so that a whole build has little to do. */
export function hasWholeBuild() {
  const parts = chosenParts();
  return freshAddons(parts).length > 0 && parts.every((part) => existsSync(modulePath(part)));
}

/**
 * @param {import('./addons.js').Addon[]} addons
 * @param {string[]} parts
 * @param {boolean} lenient
 */
async function buildAddons(addons, parts, lenient) {
  for (const addon of addons) {
    if (addons.length > 1) say(`the addon for ${addon.target}`);
    await buildAddon(addon, parts).catch((error) => {
      if (!lenient) throw error;
      warn('The addon did not build, so Node will use WebAssembly.', String(error));
    });
  }
}

/**
 * @param {string[]} parts
 * @param {boolean} withWasm
 * @param {{ path: string, file: string }[]} addons
 */
async function layOutIfChanged(parts, withWasm, addons) {
  const binaries = [...(withWasm ? parts.map(modulePath) : []), ...addons.map(({ path }) => path)];
  writeSources();
  const inputs = ['js/src', 'scripts/build', 'tsconfig.json', 'package-lock.json', ...binaries];
  const today = fingerprint(inputs, [parts, addons.map(({ file }) => file)]);
  const record = fromRoot('dist/fingerprint');
  if (existsSync(record) && readFileSync(record, 'utf8') === today) return;
  await layOut(parts, withWasm, addons);
  write(record, today);
  say(`dist/ holds ${parts.length} parts`);
}
