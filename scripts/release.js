// `npm run release`: writes the tarball to publish, with an addon for every released platform.
// With `--check`, which is npm's `prepublishOnly`, it only refuses a package that would lack something.
import { existsSync, statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { addonPath } from './build/addons.js';
import { buildPackage } from './build/package.js';
import { chosenParts, PARTS } from './build/parts.js';
import { platformName, RELEASED } from './build/platforms.js';
import { findEmscripten } from './build/tools.js';
import { unmetRequirements } from './release/inspect.js';
import { ROOT } from './support/paths.js';
import { main, pack, say } from './support/process.js';

const MOST_BYTES = 20e6;

/** @type {(reason: string) => Error} */
const refusal = (reason) => new Error(`refusing to publish: ${reason}`);

/** @type {(target: string) => string} */
const pathOf = (target) => addonPath({ target, isReleased: true }, PARTS);

async function requireAddons() {
  const missing = RELEASED.filter((target) => !existsSync(pathOf(target)));
  if (missing.length > 0) {
    throw refusal(`it lacks ${missing.map(platformName).join(', ')}; run \`npm run release\``);
  }
  for (const target of RELEASED) {
    const unmet = await unmetRequirements(target, pathOf(target));
    if (unmet.length > 0) throw refusal(`${platformName(target)} fails "${unmet.join('", "')}"`);
  }
}

await main(async () => {
  const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;
  if (chosenParts().length < PARTS.length) throw refusal('CURVECRAFT_CURVES leaves parts out');
  if (!(await findEmscripten(true)))
    throw refusal('it is slow without Emscripten: see docs/internals/building.md');
  if (check) return requireAddons();

  await buildPackage({ released: RELEASED });
  await requireAddons();
  const tarball = await pack(ROOT);
  const { size } = statSync(tarball);
  if (size > MOST_BYTES) throw refusal(`${tarball} has ${size} bytes, over ${MOST_BYTES}`);
  say(`${RELEASED.length} addons, ${(size / 1e6).toFixed(1)} MB`);
  console.log(tarball);
});
