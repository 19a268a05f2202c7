// Chromium, Firefox and WebKit: on the main thread and in a Worker, under a Content-Security-Policy,
// and the curve tests.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { build } from 'esbuild';
import { bundleTests, PORTABLE_TESTS } from '../test/harness/bundle.js';
import { BROWSERS, visit } from './support/browser.js';
import { PROJECT } from './support/project.js';
import { assertSigned } from './support/verify.js';

const STRICT = "default-src 'none'; connect-src 'self'; script-src 'self'";
const page = { folder: join(PROJECT, 'both-threads'), script: 'both-threads.js' };

await build({
  entryPoints: ['both-threads.js', 'in-worker.js'].map((file) => join(PROJECT, 'site', file)),
  outdir: page.folder,
  bundle: true,
  minify: true,
  format: 'esm',
});

const curveTests = { folder: join(PROJECT, 'curve-tests'), script: 'tests.js', minutes: 20 };

await bundleTests({
  files: PORTABLE_TESTS,
  ending: `import { report } from '../runtimes/project/site/report.js'; report(await runTests());`,
  outfile: join(curveTests.folder, curveTests.script),
  absWorkingDir: PROJECT,
  // An alias is resolved from the working folder, where the tarball is installed.
  alias: { curvecraft: 'curvecraft' },
});

for (const [name, browser] of Object.entries(BROWSERS)) {
  describe(name, { skip: !browser.program && 'is not installed' }, () => {
    for (const policy of [undefined, `${STRICT} 'wasm-unsafe-eval'`]) {
      test(`signs on both threads under ${policy ?? 'no policy'}`, async (t) => {
        const { main, worker } = await visit(t, { ...page, browser, policy });
        for (const signed of [main, worker]) assertSigned(signed, 'wasm');
      });
    }

    test('passes the curve tests', async (t) => {
      const { passed, failures } = await visit(t, { ...curveTests, browser });
      assert.deepEqual(failures, []);
      assert.ok(passed > 0);
      t.diagnostic(`${passed} tests passed`);
    });

    test('names the directive that a policy lacks', async (t) => {
      const { main, worker, ready } = await visit(t, { ...page, browser, policy: STRICT });
      for (const { name, code, message } of [main, worker, ready]) {
        assert.deepEqual([name, code], ['CurvecraftError', 'BACKEND_UNAVAILABLE']);
        assert.match(message, /needs 'wasm-unsafe-eval'/);
      }
    });
  });
}

test('the files of dist/web load with no bundler', async (t) => {
  const imports = { curvecraft: '/node_modules/curvecraft/dist/web/curves/p256.js' };
  assertSigned(await visit(t, { folder: PROJECT, script: 'site/one-curve.js', imports }), 'wasm');
});
