// Lays the package out in dist/, as five trees of the same TypeScript:
//
//   node      CommonJS in one file, with the types.
//   commonjs  CommonJS file by file, for whatever else requires the package: Jest's jsdom, Metro.
//   web       ES modules for browsers and bundlers.
//   workerd   ES modules that import .wasm files.
//   edge      The same, as Next.js and Vercel spell such an import.
import { copyFileSync, cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot, write } from '../support/paths.js';
import { run } from '../support/process.js';
import { writeGenerated } from './generated.js';
import { writeCommonJsTree, writeNodeTree } from './node-tree.js';
import { SUBPATHS } from './parts.js';
import { bundleVendor } from './vendor.js';

const DIST = fromRoot('dist');

const NODE_ONLY = ['host-node', 'addon', 'addon-file', 'known-answers', 'pool'];
const EDGE = { host: 'host-edge', unused: [...NODE_ONLY, 'pause', 'environment'] };

/** For each tree, the file of `backend/` that serves as its host, and the files it has no use for. */
const HOSTS = {
  'node-source': { host: 'host-node', unused: ['host-edge'] },
  web: { host: 'host', unused: [...NODE_ONLY, 'host-edge'] },
  workerd: EDGE,
  edge: EDGE,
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
  await bundleVendor(join(DIST, 'web/vendor'));
  for (const tree of Object.keys(HOSTS).filter((tree) => tree !== 'web')) {
    cpSync(join(DIST, 'web'), join(DIST, tree), { recursive: true });
  }
  for (const [tree, { host, unused }] of Object.entries(HOSTS)) {
    const backend = join(DIST, tree, 'backend');
    renameSync(join(backend, `${host}.js`), join(backend, 'host.js'));
    for (const name of unused) rmSync(join(backend, `${name}.js`));
  }
  await writeGenerated(DIST, parts, withWasm);
  await writeCommonJsTree(join(DIST, 'node-source'), join(DIST, 'commonjs'));
  // Node has the class that this library imitates.
  write(join(DIST, 'node-source/vendor/buffer.js'), 'export const { Buffer } = globalThis;\n');
  await writeNodeTree(join(DIST, 'node-source'), join(DIST, 'node'));
  rmSync(join(DIST, 'node-source'), { recursive: true });
  writeSignposts();

  mkdirSync(join(DIST, 'addons'));
  for (const { path, file } of addons) copyFileSync(path, join(DIST, 'addons', file));
}

/** Writes dist/web and the types. It only strips them: `npm run lint` checks them. */
function transpile() {
  const tsc = fromRoot('node_modules/typescript/bin/tsc');
  const folders = ['--outDir', join(DIST, 'web'), '--declarationDir', join(DIST, 'node')];
  return run(process.execPath, [tsc, '--noCheck', '--declaration', ...folders], { capture: true });
}

/** A folder beside dist/ for each import path, for resolvers that do not read `exports`. */
function writeSignposts() {
  for (const [name, file] of Object.entries(SUBPATHS)) {
    const dist = `${'../'.repeat(name.split('/').length)}dist`;
    const [main, module] = ['commonjs', 'web'].map((tree) => `${dist}/${tree}/${file}.js`);
    write(
      fromRoot(name, 'package.json'),
      `${JSON.stringify({ main, module, types: `${dist}/node/${file}.d.ts`, sideEffects: false })}\n`,
    );
  }
}
