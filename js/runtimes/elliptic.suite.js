// elliptic's dependents, installed from npm with one entry in `overrides`, against the same on elliptic.
import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { fromRoot, readJson, write } from '../../scripts/support/paths.js';
import { visit } from './support/browser.js';
import { emptyFolder, exec, resultOf, TARBALL } from './support/project.js';

const dependencies = {
  'browserify-sign': '4.2.6',
  'create-ecdh': '4.0.5',
  ethers: '5.8.0',
  'jwk-to-pem': '2.0.7',
  secp256k1: '5.0.2',
  // What a browser lacks.
  buffer: '6.0.3',
  events: '3.3.0',
  process: '0.11.10',
  'stream-browserify': '3.0.0',
};

const PRINT = [
  '--no-deprecation',
  '--eval',
  "require('./use.cjs')().then(JSON.stringify).then(console.log)",
];

async function install(t, manifest) {
  const cwd = emptyFolder(t);
  write(join(cwd, 'package.json'), JSON.stringify(manifest));
  copyFileSync(fromRoot('js/runtimes/dependents/use.cjs'), join(cwd, 'use.cjs'));
  await exec('npm', ['install', '--ignore-scripts', '--no-audit'], { cwd });
  return cwd;
}

test('they give the same on both backends and in Chromium', async (t) => {
  const expected = await resultOf(process.execPath, PRINT, {
    cwd: await install(t, { dependencies }),
  });
  assert.deepEqual(
    [expected.nist[0][3], expected.fallback.at(-1), expected.ethers[1]],
    [true, true, true],
  );

  const packed = emptyFolder(t);
  const { stdout } = await exec('npm', ['pack', './js/elliptic', '--pack-destination', packed], {
    cwd: fromRoot(),
  });
  const cwd = await install(t, {
    dependencies: { ...dependencies, curvecraft: `file:${TARBALL}` },
    overrides: { elliptic: `file:${join(packed, stdout.trim())}` },
  });
  const copies = Object.entries(readJson(join(cwd, 'package-lock.json')).packages).filter(
    ([path]) => path.endsWith('/elliptic'),
  );
  assert.deepEqual([...new Set(copies.map(([, { name }]) => name))], ['curvecraft-elliptic']);
  const inner = `require('elliptic/lib/elliptic/ec/signature') === require('elliptic').ec('p256').sign([1], [1]).constructor`;
  assert.equal(await resultOf(process.execPath, ['--print', inner], { cwd }), true);
  for (const CURVECRAFT_BACKEND of ['native', 'wasm']) {
    assert.deepEqual(
      await resultOf(process.execPath, PRINT, { cwd, env: { CURVECRAFT_BACKEND } }),
      expected,
    );
  }

  write(
    join(cwd, 'globals.js'),
    "export { Buffer } from 'buffer'; export { default as process } from 'process';",
  );
  const report = JSON.stringify(fromRoot('js/runtimes/project/site/report.js'));
  await build({
    stdin: {
      contents: `import use from './use.cjs'; import { outcome, report } from ${report}; report(await outcome(use));`,
      resolveDir: cwd,
    },
    absWorkingDir: cwd,
    outfile: 'page.js',
    bundle: true,
    format: 'esm',
    // ethers 5's CommonJS build: its other has a copy of elliptic inside.
    mainFields: ['browser', 'main'],
    inject: ['./globals.js'],
    define: { global: 'globalThis' },
    alias: { stream: 'stream-browserify' },
    external: ['vm', 'crypto'],
    logLevel: 'error',
  });
  assert.deepEqual(await visit(t, { folder: cwd, script: 'page.js' }), expected);
});
