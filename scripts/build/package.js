// The whole build: has Cargo bring the addons and the modules up to date, and lays out dist/.
import { say, warn } from '../support/process.js';
import { buildAddon, hostTarget } from './addons.js';
import { buildElliptic } from './elliptic.js';
import { writeSources } from './generated.js';
import { layOut, layoutTools } from './layout.js';
import { buildModules } from './modules.js';
import { chosenParts, featureOf, modulesOf } from './parts.js';
import { platformName } from './platforms.js';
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
 * @property {boolean} [isLeast] Leaves out the second package, the tools of the tests, and the lab's
 *   fields of the curves that are not among the parts.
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
  isLeast = false,
} = {}) {
  requireRust();
  const withWasm = only !== 'native';
  const emscripten = withWasm ? await findEmscripten(!lenient) : undefined;
  const platforms =
    released?.map((target) => ({ target, isReleased: true })) ??
    [await hostTarget(), ...targets].map((target) => ({ target }));

  const notice = setTimeout(() => say(`compiling ${parts.join(', ')}`), 2000);
  const features = parts.map(featureOf);
  if (parts.includes('lab') && !isLeast) features.push('curvecraft-curves/all-fields');
  const addons = buildAddons(only === 'wasm' ? [] : platforms, features, lenient);
  const jobs = [
    addons,
    withWasm && buildModules(modulesOf(parts), emscripten, !only),
    ensureDependencies(isLeast ? layoutTools() : undefined),
  ];
  // None is left running when another fails.
  await Promise.allSettled(jobs);
  clearTimeout(notice);
  await Promise.all(jobs);

  writeSources();
  await layOut(parts, withWasm, await addons);
  if (!isLeast) await buildElliptic();
  say(`dist/ holds ${parts.length} parts`);
  if (withWasm && !emscripten) warnOfMissingEmscripten();
}

/**
 * The paths of the addons, by the names of their platforms.
 * @param {import('./addons.js').Platform[]} platforms
 * @param {string[]} features
 * @param {boolean} lenient
 */
async function buildAddons(platforms, features, lenient) {
  /** @type {Record<string, string>} */
  const paths = {};
  for (const platform of platforms) {
    if (platforms.length > 1) say(`the addon for ${platform.target}`);
    try {
      paths[platformName(platform.target)] = await buildAddon(platform, features);
    } catch (error) {
      if (!lenient) throw error;
      warn('The addon did not build, so Node will use WebAssembly.', String(error));
    }
  }
  return paths;
}
