// What `npm run release` writes, and what it refuses.
import { spawnSync } from 'node:child_process';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeCurves } from '../support/curves.js';
import { ROOT } from '../support/host.js';
import { testInstalls } from './installs.js';

describeCurves(['p256'], () => {
  const flags = ['--no-audit', '--no-fund', '--no-update-notifier'];
  const npm = {
    install: (_, url) => ({ command: ['npm', 'install', `--registry=${url}`, ...flags] }),
    omit: ['--omit=optional'],
    override: (overrides) => ({ manifest: { overrides } }),
  };
  testInstalls({ test, before: beforeAll, after: afterAll }, { npm });
});

test.each([
  [['release.js'], { CURVECRAFT_EMCC: '', CURVECRAFT_CURVES: '' }, /without Emscripten/],
  [['release.js'], { CURVECRAFT_CURVES: 'p256' }, /leaves parts out/],
  [['release.js', '--target', 'aarch64-apple-darwin'], {}, /leaves platforms out/],
  [['prepare.js'], { npm_lifecycle_event: 'prepublishOnly' }, /npm run release/],
])('%j is refused with %o', ([script, ...args], env, reason) => {
  const options = { cwd: ROOT, env: { ...process.env, ...env }, encoding: 'utf8' };
  const { status, stderr } = spawnSync(process.execPath, [`scripts/${script}`, ...args], options);
  expect([status, stderr]).toEqual([1, expect.stringMatching(reason)]);
});
