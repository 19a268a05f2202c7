// The repository's own vitest configuration, on small test files that skip in each way.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Suites } from '../../../scripts/support/suites.js';
import { ROOT } from '../support/host.js';

const PASSES = "test('passes', () => expect(1).toBe(1));";

/** For each way to skip, a file that does so. */
const SKIPS = {
  'a test': "test.runIf(false)('a test', () => {});",
  'a suite': "describe.skipIf(true)('a suite', () => test('inside', () => {}));",
  'an empty suite': "describe.skip('an empty suite', () => {});",
  'outer > inner': "describe('outer', () => { test('x', () => {}); test.skip('inner'); });",
  'while running': "test('while running', ({ skip }) => skip());",
  'to do': "test.todo('to do');",
};

/** Runs these test files under the top level of vitest.config.js, in place of its projects. */
function vitest(files, CI, ...args) {
  mkdirSync(join(ROOT, 'target'), { recursive: true });
  const dir = mkdtempSync(join(ROOT, 'target/skips-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  for (const [i, code] of files.entries()) writeFileSync(join(dir, `${i}.test.js`), code);
  const changes = { dir, globals: true, isolate: false, maxWorkers: 1 };
  writeFileSync(
    join(dir, 'config.js'),
    `import config from '../../vitest.config.js';
    export default { test: { ...config.test, projects: undefined, ...${JSON.stringify(changes)} } };`,
  );
  const command = ['node_modules/vitest/vitest.mjs', 'run', '--config', join(dir, 'config.js')];
  const options = { cwd: ROOT, env: { ...process.env, CI }, encoding: 'utf8' };
  const { status, stderr } = spawnSync(process.execPath, [...command, ...args], options);
  return {
    status,
    named: Array.from(stderr.matchAll(/^skipped in .*: (.*)/gm), (m) => m[1]).sort(),
  };
}

describe('vitest', () => {
  const [files, named] = [[PASSES, ...Object.values(SKIPS)], Object.keys(SKIPS).sort()];

  test('in CI each kind of skip is named and fails the run, whatever the reporter', () => {
    expect(vitest(files, 'true', '--reporter=dot')).toEqual({ status: 1, named });
  });

  test('elsewhere each is named, and the run passes', () => {
    expect(vitest(files, undefined)).toEqual({ status: 0, named });
  });

  test('in CI a test that does not apply, or that -t leaves out, is no skip', () => {
    const file = `import { testIf } from '../../js/test/support/applies.js';
      ${PASSES}
      testIf(false)('passes elsewhere', () => expect.unreachable());
      test('another', () => {});`;
    expect(vitest([file], 'true', '-t', 'passes')).toEqual({ status: 0, named: [] });
  });
});

describe('the suites of npm test', () => {
  /** What `conclude` prints after `use`, and whether it throws. */
  async function outcome(CI, use) {
    vi.stubEnv('CI', CI);
    const [log] = ['log', 'error'].map((name) => vi.spyOn(console, name).mockReturnValue());
    try {
      const suites = new Suites();
      await use(suites);
      suites.conclude();
      return ['passes', log.mock.lastCall[0].trim()];
    } catch {
      return ['fails', log.mock.lastCall[0].trim()];
    } finally {
      vi.unstubAllEnvs();
      vi.restoreAllMocks();
    }
  }

  test('a missing tool fails in CI alone', async () => {
    const use = (suites) => expect(suites.hasTools('it', { qemu: undefined })).toBe(false);
    expect(await outcome('true', use)).toEqual(['fails', 'FAILED  it: needs qemu']);
    expect(await outcome(undefined, use)).toEqual(['passes', 'skipped it: needs qemu']);
  });

  test('what the CPU lacks fails nowhere', async () => {
    const use = (suites) => suites.skipForCpu('it');
    expect(await outcome('true', use)).toEqual(['passes', 'skipped it: this CPU cannot run it']);
  });

  test('a suite that fails lets the next run, and fails the whole', async () => {
    const [verdict, summary] = await outcome(undefined, async (suites) => {
      await suites.run('first', () => Promise.reject(new Error('planted')));
      await suites.run('second', async () => {});
    });
    expect([verdict, summary.replaceAll(/ \(.*/g, '')]).toEqual([
      'fails',
      'FAILED  first\nok      second',
    ]);
  });
});
