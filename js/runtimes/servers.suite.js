// Node, Bun, Deno and workerd.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { build } from 'esbuild';
import { CACHE } from '../../scripts/support/paths.js';
import { which } from '../../scripts/support/process.js';
import {
  beside,
  emptyFolder,
  exec,
  fetchWhenUp,
  freePort,
  PROJECT,
  resultOf,
  tool,
} from './support/project.js';
import { assertSigned } from './support/verify.js';

const BACKENDS = ['native', 'wasm'];
/** Leaves the choice of the addon to the package. */
const forcing = (backend) => ({ env: { CURVECRAFT_BACKEND: backend === 'wasm' ? backend : '' } });

/** Another version of Node, from conda-forge. */
async function installNode(version) {
  const prefix = join(CACHE, `node-${version}`);
  if (!existsSync(prefix) && which('micromamba')) {
    await exec('micromamba', [
      'create',
      '-qy',
      '-p',
      prefix,
      '-c',
      'conda-forge',
      `nodejs=${version}`,
    ]);
  }
  return which('node', [join(prefix, 'bin')]);
}

const NODES = {
  [process.versions.node]: process.execPath,
  20.1: await installNode('20.1'),
  24: await installNode('24'),
};

for (const [version, node] of Object.entries(NODES)) {
  describe(`Node ${version}`, { skip: !node && 'needs micromamba' }, () => {
    for (const [way, args] of Object.entries({
      import: ['main.js'],
      require: ['main.cjs'],
      worker_threads: ['threads.js'],
      'no code from strings': ['--disallow-code-generation-from-strings', 'main.js'],
    })) {
      for (const backend of BACKENDS) {
        test(`${way}, ${backend}`, async () =>
          assertSigned(await resultOf(node, args, forcing(backend)), backend));
      }
    }

    // With conditions of its own, esbuild drops `module` and takes dist/node.
    for (const [entry, file, options] of [
      ['main.js', 'bundle.mjs', { format: 'esm' }],
      ['main.js', 'bundle.cjs', { format: 'cjs' }],
      ['one-curve.cjs', 'bundle.cjs', { format: 'cjs' }],
      ['one-curve.js', 'development.mjs', { format: 'esm', conditions: ['development'] }],
      ['one-curve.cjs', 'development.cjs', { format: 'cjs', conditions: ['development'] }],
    ]) {
      test(`${entry} as ${file} runs alone in a folder`, async (t) => {
        const cwd = emptyFolder(t);
        const files = { entryPoints: [join(PROJECT, entry)], outfile: join(cwd, file) };
        await build({ ...files, ...options, bundle: true, minify: true, platform: 'node' });
        if (entry.startsWith('one-curve')) assert.ok(statSync(files.outfile).size < 400_000);
        assertSigned(await resultOf(node, [file], { cwd, warning: /bundler/ }), 'wasm', /bundler/);
      });
    }
  });
}

for (const [name, flags] of Object.entries({
  bun: ['--no-install'],
  deno: ['run', '--cached-only', '--no-lock', '--allow-env', '--allow-ffi', '--allow-read'],
})) {
  for (const file of ['main.js', 'main.cjs']) {
    for (const backend of BACKENDS) {
      test(`${name}, ${file}, ${backend}`, async () => {
        assertSigned(await resultOf(tool(name), [...flags, file], forcing(backend)), backend);
      });
    }
  }
}

test('deno with no permissions falls back to WebAssembly', async () => {
  const args = ['run', '--cached-only', '--no-lock', '--no-prompt', 'main.js'];
  assertSigned(await resultOf(tool('deno'), args), 'wasm', /--allow-/);
});

test('deno in a terminal asks for no permission', { skip: !which('script') }, async () => {
  const command = `${tool('deno')} run --cached-only --no-lock main.js`;
  const options = { timeout: 60_000, env: { NO_COLOR: '1' } };
  const { stdout } = await exec('script', ['-qec', command, '/dev/null'], options);
  assertSigned(JSON.parse(stdout), 'wasm', /--allow-/);
});

for (const date of ['2025-01-01', '2026-12-01']) {
  test(`workerd of ${date}, bundled with the conditions of Wrangler`, (t) => serveWorker(t, date));
}

async function serveWorker(t, date) {
  const folder = emptyFolder(t);
  await build({
    entryPoints: [join(PROJECT, 'worker.js')],
    outdir: folder,
    bundle: true,
    minify: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
  });
  const compiled = readdirSync(folder).filter((file) => file.endsWith('.wasm'));
  const address = `127.0.0.1:${await freePort()}`;
  const config = `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      sockets = [(name = "http", address = "${address}", http = (), service = "main")],
      services = [(name = "main", worker = (compatibilityDate = "${date}", modules = [
        (name = "worker.js", esModule = embed "worker.js"),
        ${compiled.map((file) => `(name = "${file}", wasm = embed "${file}")`)}
      ]))]);`;
  writeFileSync(join(folder, 'config.capnp'), config);
  const args = ['serve', join(folder, 'config.capnp')];
  await beside(tool('workerd'), args, async () => {
    // Each request aborts a batch, and between them one is dropped.
    assertSigned(await fetchWhenUp(`http://${address}/`), 'wasm');
    assert.equal(await fetchWhenUp(`http://${address}/drop`), 'dropped');
    assertSigned(await fetchWhenUp(`http://${address}/`), 'wasm');
  });
}
