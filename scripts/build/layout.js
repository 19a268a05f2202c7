// Lays the package out in dist/, as four trees of the same TypeScript:
//
//   node     CommonJS, with the types.
//   web      ES modules for browsers and their bundlers.
//   server   ES modules for bundlers that target Node.
//   workerd  ES modules that import .wasm files.
import { copyFileSync, cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from '../support/paths.js';
import { run } from '../support/process.js';
import { writeGenerated } from './generated.js';
import { writeNodeTree } from './node-tree.js';

const DIST = fromRoot('dist');

/** For each tree, the file of `backend/` that serves as its host, and the files it has no use for. */
const HOSTS = {
  'node-source': { host: 'host-node', unused: [] },
  server: { host: 'host-bundled', unused: ['host-node', 'addon'] },
  web: { host: 'host', unused: ['host-node', 'host-bundled', 'addon', 'environment'] },
  workerd: { host: 'host', unused: ['host-node', 'host-bundled', 'addon', 'environment'] },
};

/**
 * Replaces dist/.
 * @param {string[]} parts
 * @param {boolean} withWasm
 * @param {{ path: string, file: string }[]} addons
 */
export async function layOut(parts, withWasm, addons) {
  rmSync(DIST, { recursive: true, force: true });
  await transpile();
  for (const tree of Object.keys(HOSTS).filter((tree) => tree !== 'web')) {
    cpSync(join(DIST, 'web'), join(DIST, tree), { recursive: true });
  }
  for (const [tree, { host, unused }] of Object.entries(HOSTS)) {
    const backend = join(DIST, tree, 'backend');
    renameSync(join(backend, `${host}.js`), join(backend, 'host.js'));
    for (const name of unused) rmSync(join(backend, `${name}.js`));
  }
  writeGenerated(DIST, parts, withWasm);
  await writeNodeTree(join(DIST, 'node-source'), join(DIST, 'node'));
  rmSync(join(DIST, 'node-source'), { recursive: true });

  mkdirSync(join(DIST, 'addons'));
  for (const { path, file } of addons) copyFileSync(path, join(DIST, 'addons', file));
}

/** Writes dist/web and the types. It only strips them: `npm run lint` checks them. */
function transpile() {
  const tsc = fromRoot('node_modules/typescript/bin/tsc');
  const folders = ['--outDir', join(DIST, 'web'), '--declarationDir', join(DIST, 'node')];
  return run(process.execPath, [tsc, '--noCheck', '--declaration', ...folders], { capture: true });
}
