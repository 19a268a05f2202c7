// Lays the package out in dist/, as four trees of the same TypeScript:
//
//   node     CommonJS, with the types. `import` reaches it through thin wrappers, so that a process
//            has one object for each curve and one error class.
//   web      ES modules for browsers and their bundlers.
//   server   ES modules for bundlers that target Node.
//   workerd  ES modules that import .wasm files.
import { copyFileSync, cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { fromRoot, write } from '../support/paths.js';
import { run } from '../support/process.js';
import { writeGenerated } from './generated.js';
import { CURVES } from './parts.js';

const DIST = fromRoot('dist');
const ENTRIES = ['index', 'lab/index', 'keys/index', ...CURVES.map((name) => `curves/${name}`)];

/** For each tree, the file of `backend/` that serves as its host, and the files it has no use for. */
const HOSTS = {
  node: { host: 'host-node', unused: ['host-bundled'] },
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
  await Promise.all([
    transpile('node', ['--module', 'commonjs', '--declaration']),
    transpile('web', []),
  ]);
  for (const tree of ['server', 'workerd']) {
    cpSync(join(DIST, 'web'), join(DIST, tree), { recursive: true });
  }
  for (const [tree, { host, unused }] of Object.entries(HOSTS)) {
    const backend = join(DIST, tree, 'backend');
    renameSync(join(backend, `${host}.js`), join(backend, 'host.js'));
    for (const name of unused) rmSync(join(backend, `${name}.js`));
  }
  writeGenerated(DIST, parts, withWasm);
  write(join(DIST, 'node/package.json'), '{ "type": "commonjs", "sideEffects": false }\n');
  for (const entry of ENTRIES) wrapForImport(join(DIST, 'node', entry));

  mkdirSync(join(DIST, 'addons'));
  for (const { path, file } of addons) copyFileSync(path, join(DIST, 'addons', file));
}

/**
 * `npm run lint` checks the types. The build only strips them.
 * @param {string} tree
 * @param {string[]} flags
 */
function transpile(tree, flags) {
  const tsc = fromRoot('node_modules/typescript/bin/tsc');
  const args = [tsc, '--noCheck', '--outDir', join(DIST, tree), ...flags];
  return run(process.execPath, args, { capture: true });
}

/**
 * Writes the ES module, and its types, that re-exports a CommonJS entry point.
 * @param {string} entry Its path without the extension.
 */
function wrapForImport(entry) {
  if (!existsSync(`${entry}.js`)) return;
  const names = Object.keys(createRequire(import.meta.url)(`${entry}.js`)).join(', ');
  const from = `from './${basename(entry)}.js';\n`;
  write(`${entry}.mjs`, `import entry ${from}export const { ${names} } = entry;\n`);
  write(`${entry}.d.mts`, `export * ${from}`);
}
