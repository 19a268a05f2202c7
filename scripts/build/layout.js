// Lays the package out in dist/, as three trees of the same TypeScript, and the binaries:
//
//   web      ES modules file by file, for browsers and bundlers, with each module embedded as text.
//   node     CommonJS, with the types.
//   edge     ES modules for the runtimes that compile only the modules that they import.
//   modules  The .wasm files, which the last two share.
//   addons   The .node files.
import { copyFileSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DIST, filesUnder, fromRoot, write } from '../support/paths.js';
import { run } from '../support/process.js';
import { writeGenerated } from './generated.js';
import { modulesOf, SUBPATHS } from './parts.js';
import { writeEdgeTree, writeNodeTree } from './trees.js';
import { bundleVendor, vendoredLibraries } from './vendor.js';

/** The files of `backend/` that only the other trees use. */
const NOT_FOR_WEB = [
  'host-node',
  'host-edge',
  'addon',
  'addon-file',
  'package-files',
  'known-answers',
  'pool',
];

/** The development dependencies that laying out needs. */
export const layoutTools = () => ['esbuild', 'rolldown', 'typescript', ...vendoredLibraries()];

/**
 * Replaces dist/.
 * @param {string[]} parts
 * @param {boolean} withWasm
 * @param {Record<string, string>} addons Their paths, by the names of their platforms.
 */
export async function layOut(parts, withWasm, addons) {
  rmSync(DIST, { recursive: true, force: true });
  await transpile();
  await bundleVendor(join(DIST, 'web/vendor'));
  await writeGenerated(parts, withWasm);
  for (const [name, file] of Object.entries(SUBPATHS)) {
    const line = `export * from '${'../'.repeat(name.split('/').length)}${file}.js';\n`;
    write(join(DIST, 'web/entries', `${name}.js`), line);
    write(join(DIST, 'node/entries', `${name}.d.ts`), line);
  }
  await removeUnreachedTypes();

  mkdirSync(join(DIST, 'addons'));
  /** @type {Record<string, number>} */
  const addonBytes = {};
  for (const [platform, path] of Object.entries(addons)) {
    copyFileSync(path, join(DIST, 'addons', `${platform}.node`));
    addonBytes[platform] = statSync(path).size;
  }

  const modules = withWasm ? modulesOf(parts) : [];
  await Promise.all([writeNodeTree(modules, addonBytes), writeEdgeTree(modules)]);
  for (const name of NOT_FOR_WEB) rmSync(join(DIST, 'web/backend', `${name}.js`), { force: true });
}

/** @type {(...args: string[]) => Promise<string>} */
const tsc = (...args) =>
  run(process.execPath, [fromRoot('node_modules/typescript/bin/tsc'), ...args], { capture: true });

/** Writes dist/web and the types. It only strips them: `npm run lint` checks them. */
function transpile() {
  const folders = ['--outDir', join(DIST, 'web'), '--declarationDir', join(DIST, 'node')];
  return tsc('--noCheck', '--declaration', ...folders);
}

/** Every source file gets declarations, but users need only those that an import path leads to. */
async function removeUnreachedTypes() {
  const folder = join(DIST, 'node');
  const entries = ['index', ...Object.keys(SUBPATHS).map((name) => `entries/${name}`)];
  const roots = entries.map((name) => join(folder, `${name}.d.ts`));
  const listed = await tsc('--ignoreConfig', '--listFilesOnly', ...roots);
  const reached = new Set(listed.split(/\r?\n/).map((path) => resolve(path)));
  for (const name of filesUnder(folder)) {
    const path = join(folder, name);
    if (name.endsWith('.d.ts') && !reached.has(path)) rmSync(path);
  }
}
