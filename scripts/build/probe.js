// Compiles `checks/stack`, an addon with which the tests look at the stack.
import { join } from 'node:path';
import { compileLibrary } from './addons.js';
import { LANES } from './cargo.js';
import { platformName } from './platforms.js';
import { isFresh, STORE, stamp } from './stamps.js';

/**
 * The path of the probe for a platform.
 * @param {import('./addons.js').Addon} addon
 */
export async function ensureProbe(addon) {
  const path = join(STORE, 'probes', `${platformName(addon.target)}.node`);
  if (!isFresh(path, [])) {
    const where = { ...addon, lane: LANES[0], path };
    stamp(path, [], await compileLibrary('curvecraft-stack', [], where));
  }
  return path;
}
