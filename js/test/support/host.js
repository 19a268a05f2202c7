// What the tests find on the machine that runs them.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { which } from '../../../scripts/support/process.js';

/** The repository's root, from which `curvecraft` resolves to the built package. */
export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));

export { CHROMIUM_FLAGS, findChromium } from '../../../scripts/support/chromium.js';

/** The full path of the first of these programs that is on PATH. */
export const findProgram = (...names) => names.map((name) => which(name)).find(Boolean);

/** The outside data in a folder by file name, or null where it is absent. */
function readShared(name) {
  const folder = join(process.env.CURVECRAFT_SHARED || join(ROOT, '../shared'), name);
  if (!existsSync(folder)) return null;
  const files = readdirSync(folder).filter((file) => file.endsWith('.json'));
  const read = (file) => JSON.parse(readFileSync(join(folder, file), 'utf8'));
  return Object.fromEntries(files.map((file) => [basename(file, '.json'), read(file)]));
}

/** What the tests can `inject`. `npm test` names the probe of `checks/stack`. */
export const provided = () => ({
  curves: process.env.CURVECRAFT_CURVES?.match(/[^\s,]+/g) ?? [],
  vectors: readShared('vectors'),
  faults: readShared('faults'),
  probe: process.env.CURVECRAFT_PROBE ?? '',
});
