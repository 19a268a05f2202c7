// Installs tools into the cache. One that was cut short is installed again.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, write } from '../support/paths.js';
import { run, say, which } from '../support/process.js';

/**
 * A folder of the cache, which `install` fills unless it once did.
 * @param {string} name
 * @param {(folder: string) => Promise<unknown>} install
 */
export async function cached(name, install) {
  const folder = join(CACHE, name);
  if (!existsSync(join(folder, 'installed'))) {
    say(`installing ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    await install(folder);
    write(join(folder, 'installed'), '');
  }
  return folder;
}

/**
 * The folder of some wheels.
 * @param {string} name
 * @param {string[]} packages With any flags of pip's.
 */
export const fromPyPi = (name, packages) =>
  cached(name, (folder) => {
    if (!which('python3')) throw new Error(`installing ${name} needs Python 3 with pip`);
    const flags = ['--quiet', '--only-binary=:all:', '--no-deps', '--target', folder];
    return run('python3', ['-m', 'pip', 'install', ...flags, ...packages], {
      env: { PIP_ROOT_USER_ACTION: 'ignore', PIP_DISABLE_PIP_VERSION_CHECK: '1' },
    });
  });

/**
 * The folder of some packages of conda-forge.
 * @param {string} name
 * @param {string[]} packages With any flags of micromamba's.
 */
export const fromCondaForge = (name, packages) =>
  cached(name, (folder) => {
    if (!which('micromamba')) throw new Error(`installing ${name} needs micromamba`);
    const args = ['create', '-qy', '-p', folder, '-c', 'conda-forge', ...packages];
    return run('micromamba', args, { capture: true });
  });
