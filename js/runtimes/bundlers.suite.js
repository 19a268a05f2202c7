// Production builds with default settings. Each must print no warning, and then sign.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { filesUnder, fromRoot } from '../../scripts/support/paths.js';
import { visit } from './support/browser.js';
import {
  beside,
  emptyFolder,
  exec,
  fetchWhenUp,
  freePort,
  resultOf,
  tool,
} from './support/project.js';
import { assertSigned } from './support/verify.js';

async function buildQuietly(program, args) {
  const { stdout, stderr } = await exec(program, args, { env: { NO_COLOR: '1' } });
  assert.doesNotMatch(stdout + stderr, /warn|\(!\)|polyfill|externalized|critical/i);
}

const ENTRY = './site/one-curve.js';

for (const [name, { program, args, script }] of Object.entries({
  Vite: { program: tool('vite'), args: (out) => ['build', '--emptyOutDir', '--outDir', out] },
  webpack: {
    program: tool('webpack'),
    args: (out) => [ENTRY, '--mode', 'production', '--output-path', out],
    script: 'main.js',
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
    const scripts = filesUnder(folder).filter((file) => !file.endsWith('.html'));
    assert.equal(scripts.length, 1);
    const size = gzipSync(readFileSync(join(folder, scripts[0]))).length;
    t.diagnostic(`${size} bytes gzipped`);
    // The limit for P-256, and room for the page's own script.
    assert.ok(size <= 51_000, `${size} bytes gzipped`);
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
  assertSigned(await resultOf(process.execPath, ['main.js'], { cwd }), 'wasm', /bundler/);
});

for (const bundler of ['--turbopack', '--webpack']) {
  test(`Next.js with ${bundler}, on the server and in the client`, async (t) => {
    await buildQuietly(tool('next'), ['build', bundler]);
    const port = await freePort();
    const url = `http://127.0.0.1:${port}/`;
    await beside(tool('next'), ['start', '--hostname', '127.0.0.1', '--port', port], async () => {
      assertSigned(await fetchWhenUp(`${url}server`), 'wasm', /addon/);
      assertSigned(await visit(t, { url }), 'wasm');
    });
  });
}
