// Compiles `checks/stack`, an addon with which the tests look at the stack.
import { join } from 'node:path';
import { compileLibrary } from './addons.js';
import { STORE } from './cargo.js';
import { platformName } from './platforms.js';

/**
 * The path of the probe for a platform.
 * @param {import('./addons.js').Addon} addon
 */
export async function ensureProbe(addon) {
  const path = join(STORE, 'probes', `${platformName(addon.target)}.node`);
  await compileLibrary('curvecraft-stack', [], addon, path);
  return path;
}
