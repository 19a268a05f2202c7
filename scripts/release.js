// `npm run release [-- --trial [--target TRIPLE]...]`: writes the tarballs to publish, and prints
// their paths in the order in which to publish them. A trial may leave parts and platforms out, and
// its packages are marked private.
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildPackage } from './build/package.js';
import { chosenParts, EXPORTS, PARTS } from './build/parts.js';
import { platformName, RELEASED } from './build/platforms.js';
import { findEmscripten } from './build/tools.js';
import { unmetRequirements } from './release/inspect.js';
import { squeeze } from './release/squeeze.js';
import { packRelease } from './release/tarballs.js';
import { DIST, ROOT } from './support/paths.js';
import { main, say, warn } from './support/process.js';

/** The budget for what an install on Linux downloads: the main package and one addon. */
const BUDGET = 8e6;

/** @type {(reason: string) => Error} */
const refusal = (reason) => new Error(`refusing to release: ${reason}`);

await main(async () => {
  const { values } = parseArgs({
    options: { trial: { type: 'boolean' }, target: { type: 'string', multiple: true } },
  });
  if (!values.trial) {
    if (values.target) throw refusal('--target leaves platforms out, which only a --trial may');
    if (chosenParts().length < PARTS.length) {
      throw refusal('CURVECRAFT_CURVES leaves parts out, which only a --trial may');
    }
    if (!(await findEmscripten(true))) {
      throw refusal('it is slow without Emscripten: see docs/internals/building.md');
    }
  }

  const targets = values.target ?? RELEASED;
  await buildPackage({ released: targets });
  for (const target of targets) {
    const platform = platformName(target);
    const unmet = await unmetRequirements(target, join(DIST, 'addons', `${platform}.node`));
    if (unmet.length > 0) throw refusal(`${platform} fails "${unmet.join('", "')}"`);
  }

  if (!values.trial) {
    // It needs a development dependency, which the build has just installed.
    const { prove } = await import('../checks/prove/prove.js');
    await prove(EXPORTS, true);
  }

  const marks = { private: values.trial };
  const tarballs = await packRelease(ROOT, { main: marks, addon: marks });
  await squeeze(tarballs);
  const mainBytes = statSync(tarballs[tarballs.length - 1]).size;
  for (const addon of tarballs.slice(0, -1)) {
    const [name, bytes] = [basename(addon), mainBytes + statSync(addon).size];
    const text = `an install with ${name} downloads ${(bytes / 1e6).toFixed(2)} MB`;
    if (name.includes('linux') && bytes > BUDGET) warn(`Over the budget: ${text}.`);
    else say(text);
  }
  console.log(tarballs.join('\n'));
});
