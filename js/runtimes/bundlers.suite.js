// Production builds with default settings. Each must print no warning, and then sign.
import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { filesUnder, fromRoot } from '../../scripts/support/paths.js';
import { visit } from './support/browser.js';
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

async function buildQuietly(program, args) {
  const { stdout, stderr } = await exec(program, args, { env: { NO_COLOR: '1' } });
  assert.doesNotMatch(stdout + stderr, /warn|\(!\)|polyfill|externalized|critical/i);
}

const ENTRY = './site/one-curve.js';

for (const [name, { program, args, script, limit = 81_000 }] of Object.entries({
  Vite: { program: tool('vite'), args: (out) => ['build', '--emptyOutDir', '--outDir', out] },
  webpack: {
    program: tool('webpack'),
    args: (out) => [ENTRY, '--mode', 'production', '--output-path', out],
    script: 'main.js',
  },
  Rollup: {
    program: tool('rollup'),
    args: (out) => [ENTRY, '--plugin', 'node-resolve', '--dir', out],
    script: 'one-curve.js',
    // It does not minify.
    limit: 100_000,
  },
  esbuild: {
    program: fromRoot('node_modules/.bin/esbuild'),
    args: (out) => [ENTRY, '--bundle', '--minify', `--outdir=${out}`],
    script: 'one-curve.js',
  },
})) {
  test(`${name}, for a browser`, async (t) => {
    const folder = emptyFolder(t);
    await buildQuietly(program, args(folder));
    const scripts = filesUnder(folder).filter((file) => !/\.(html|txt)$/.test(file));
    assert.equal(scripts.length, 1);
    const size = gzipSync(readFileSync(join(folder, scripts[0]))).length;
    t.diagnostic(`${size} bytes gzipped`);
    // The limit for P-256, and room for the page's own script.
    assert.ok(size <= limit, `${size} bytes gzipped`);
    assertSigned(await visit(t, { folder, script }), 'wasm');
  });
}

test('webpack, for Node', async (t) => {
  const cwd = emptyFolder(t);
  await buildQuietly(tool('webpack'), [
    './main.js',
    '--mode',
    'production',
    '--target',
    'node',
    '--output-path',
    cwd,
  ]);
  assertSigned(
    await resultOf(process.execPath, ['main.js'], { cwd, warning: /bundler/ }),
    'wasm',
    /bundler/,
  );
});

test('Rollup, for Node', async (t) => {
  const cwd = emptyFolder(t);
  await buildQuietly(tool('rollup'), [
    'main.js',
    '--plugin',
    'node-resolve',
    '--file',
    join(cwd, 'main.mjs'),
  ]);
  assertSigned(
    await resultOf(process.execPath, ['main.mjs'], { cwd, warning: /bundler/ }),
    'wasm',
    /bundler/,
  );
  const forced = { cwd, env: { CURVECRAFT_BACKEND: 'native' } };
  await assert.rejects(exec(process.execPath, ['main.mjs'], forced), /BACKEND_UNAVAILABLE/);
});

for (const [way, resolver] of Object.entries({
  'by default': {},
  'ignoring `exports`': { unstable_enablePackageExports: false },
})) {
  test(`Metro ${way} takes one curve, which runs with no globals but crypto`, async (t) => {
    const [config, out] = ['metro.config.cjs', 'bundle.js'].map((file) =>
      join(emptyFolder(t), file),
    );
    const folders = {
      projectRoot: PROJECT,
      watchFolders: [PROJECT, join(PROJECT, '../node_modules')],
    };
    const sourceExts = ['js', 'cjs', 'json'];
    const settings = { ...folders, resolver: { ...resolver, sourceExts, useWatchman: false } };
    // A project with no Babel preset must turn Metro's own support for ES modules on.
    const transformer = `{ getTransformOptions: async () => ({ transform: { experimentalImportSupport: true } }) }`;
    writeFileSync(
      config,
      `module.exports = { ...${JSON.stringify(settings)}, transformer: ${transformer} };`,
    );
    await exec(tool('metro'), [
      'build',
      'metro/index.cjs',
      '--config',
      config,
      '--out',
      out,
      '--minify',
    ]);
    const code = readFileSync(out, 'utf8');
    const size = gzipSync(code).length;
    t.diagnostic(`${size} bytes gzipped`);
    assert.ok(size <= 100_000, `${size} bytes gzipped`);
    const host = { crypto: { getRandomValues: (bytes) => crypto.getRandomValues(bytes) } };
    runInNewContext(code, host);
    assertSigned(JSON.parse(host.signed), 'wasm');
  });
}

for (const bundler of ['--turbopack', '--webpack']) {
  test(`Next.js with ${bundler}, on the server, at the edge and in the client`, async (t) => {
    // Under webpack, Next.js 16.5 builds no App Router route on the edge, not even an empty one.
    const routes = bundler === '--webpack' ? ['api/edge'] : ['api/edge', 'edge'];
    if (!routes.includes('edge')) rmSync(join(PROJECT, 'app/edge'), { recursive: true });
    await buildQuietly(tool('next'), ['build', bundler]);
    const port = await freePort();
    const url = `http://127.0.0.1:${port}/`;
    await beside(tool('next'), ['start', '--hostname', '127.0.0.1', '--port', port], async () => {
      assertSigned(await fetchWhenUp(`${url}server`), 'wasm', /addon/);
      for (const route of routes) assertSigned(await fetchWhenUp(url + route), 'wasm');
      assertSigned(await visit(t, { url }), 'wasm');
    });
  });
}
