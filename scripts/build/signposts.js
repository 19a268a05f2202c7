// Resolvers that do not read `exports` look for `curvecraft/p256` in a folder of that name. A tarball
// has one for each import path, with only a package.json in it.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { write } from '../support/paths.js';
import { SUBPATHS } from './parts.js';

/** @param {string} root The folder that is about to be packed. */
export function writeSignposts(root) {
  for (const name of Object.keys(SUBPATHS)) {
    /** @type {(tree: string, extension: string) => string} */
    const file = (tree, extension) =>
      `${'../'.repeat(name.split('/').length)}dist/${tree}/entries/${name}.${extension}`;
    const fields = { main: file('node', 'js'), module: file('web', 'js') };
    const manifest = { ...fields, types: file('node', 'd.ts'), sideEffects: false };
    write(join(root, name, 'package.json'), `${JSON.stringify(manifest)}\n`);
  }
}

/** @param {string} root */
export function removeSignposts(root) {
  for (const name of Object.keys(SUBPATHS)) {
    rmSync(join(root, name, 'package.json'), { force: true });
    for (let folder = normalize(name); folder !== '.'; folder = dirname(folder)) {
      const path = join(root, folder);
      if (existsSync(path) && readdirSync(path).length === 0) rmSync(path, { recursive: true });
    }
  }
}
