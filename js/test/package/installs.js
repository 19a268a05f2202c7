// A release of dist/, installed from a registry as its users install it. The tests here take the
// package manager and the test runner as arguments: `npm test` has npm, and `test:runtimes` the rest.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { packAddon, packRelease } from '../../../scripts/release/tarballs.js';
import { DIST, fromRoot, readJson, write } from '../../../scripts/support/paths.js';
import { serveRegistry } from './registry.js';

const { version } = readJson(fromRoot('package.json'));
const OTHER_VERSION = '99.0.0';

const PROGRAM = `const { p256 } = require('curvecraft');
  const { secretKey, publicKey } = p256.keygen();
  const verifies = p256.verify(p256.sign('m', secretKey), 'm', publicKey);
  console.log(JSON.stringify({ ...p256.backend(), verifies }));`;

/** Serves the release, its addon under another version too, and addons that do not fit here. */
async function publish(folder, platform) {
  const addon = `@curvecraft/${platform}`;
  const foreign = {
    '@curvecraft/other-os': { os: ['aix'] },
    '@curvecraft/other-cpu': { cpu: ['mips'] },
  };
  const names = [addon, ...Object.keys(foreign)];
  const optionalDependencies = Object.fromEntries(names.map((name) => [name, version]));
  const tarballs = await Promise.all([
    packRelease(folder, { main: { optionalDependencies } }),
    packAddon(folder, platform, { version: OTHER_VERSION }),
    ...Object.entries(foreign).map(([name, fit]) => packAddon(folder, platform, { name, ...fit })),
  ]);
  return serveRegistry(tarballs.flat());
}

/**
 * Each manager has `install(cwd, url)`, which gives its command and environment, and perhaps the
 * command that stands for `node`. Its `override(versions)` gives the files or the fields of
 * package.json that force them. `omit` has its flags that omit optional packages, if there are any.
 */
export function testInstalls({ test, before, after }, managers) {
  let [folder, registry, platform] = [];
  before(async () => {
    const own = `${process.platform}-${process.arch}`;
    const file = readdirSync(join(DIST, 'addons')).find((name) => name.startsWith(own));
    platform = basename(file, '.node');
    folder = mkdtempSync(join(tmpdir(), 'curvecraft-'));
    registry = await publish(folder, platform);
  });
  after(() => {
    registry?.close();
    rmSync(folder, { recursive: true, force: true });
  });

  async function installAndRun(manager, { flags = [], manifest, files = {} } = {}) {
    const cwd = mkdtempSync(join(folder, 'project-'));
    const dependencies = { curvecraft: version };
    write(join(cwd, 'package.json'), JSON.stringify({ private: true, dependencies, ...manifest }));
    for (const [name, text] of Object.entries({ 'main.cjs': PROGRAM, ...files })) {
      write(join(cwd, name), text);
    }
    const { command, node = [process.execPath], env } = manager.install(cwd, registry.url);
    // Nothing of the npm that runs the tests, or of the user's, leads to another registry.
    const bare = { PATH: process.env.PATH, HOME: cwd, ...env };
    const run = ([program, ...args]) => promisify(execFile)(program, args, { cwd, env: bare });
    registry.downloaded.length = 0;
    await run([...command, ...flags]).catch((error) => assert.fail(`${error}\n${error.stdout}`));
    const { stdout, stderr } = await run([...node, 'main.cjs']);
    const { verifies, ...backend } = JSON.parse(stdout);
    assert.equal(verifies, true);
    return { ...backend, stderr };
  }

  function assertFellBack({ name, fallbackReason, stderr }, reason) {
    assert.equal(name, 'wasm');
    assert.match(fallbackReason, reason);
    assert.equal(stderr.split(fallbackReason).length, 2, stderr);
  }

  for (const [label, manager] of Object.entries(managers)) {
    test(`${label} takes the one addon that fits, and Node runs on it`, async () => {
      const { name, stderr } = await installAndRun(manager);
      assert.deepEqual([name, stderr], ['native', '']);
      const expected = ['curvecraft', platform].map((name) => `${name}-${version}.tgz`);
      if (!manager.downloadsAll) assert.deepEqual(registry.downloaded.toSorted(), expected.sort());
    });

    if (manager.omit) {
      test(`${label} without optional packages gives WebAssembly, and a warning`, async () => {
        const result = await installAndRun(manager, { flags: manager.omit });
        assertFellBack(result, new RegExp(`@curvecraft/${platform}, is not installed.*optional`));
      });
    }

    test(`${label} with an addon of another version gives WebAssembly, and a warning`, async () => {
      const forced = manager.override({ [`@curvecraft/${platform}`]: OTHER_VERSION });
      const reason = new RegExp(`has version ${OTHER_VERSION}.*${platform}@${version}`);
      assertFellBack(await installAndRun(manager, forced), reason);
    });
  }
}
