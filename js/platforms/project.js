// A project with the tarball installed and the tests bundled, in which any Node can run them.
import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readJson, write } from '../../scripts/support/paths.js';
import { npm } from '../../scripts/support/process.js';
import { bundleTests, PORTABLE_TESTS } from '../test/harness/bundle.js';

const FILES = [
  '../platforms/kernels.js',
  'package/stack.test.js',
  'package/threads.backends.test.js',
  ...PORTABLE_TESTS,
];

const ENDING = `
  import { writeFileSync } from 'node:fs';
  writeFileSync('report.json', JSON.stringify(await runTests(console.log)));`;

/** Installs the tarballs into a new folder. */
export async function install(tarballs) {
  const cwd = mkdtempSync(join(tmpdir(), 'curvecraft-'));
  write(join(cwd, 'package.json'), '{ "private": true, "type": "module" }');
  await npm(['install', '--offline', '--no-audit', ...tarballs], { cwd, capture: true });
  return cwd;
}

/** Runs the tests on the addon with the Node that `command` starts, and throws unless all pass. */
export async function runTests(cwd, { command: [program, ...args], env, ...provide }) {
  const [outfile, report, log] = ['tests.js', 'report.json', 'log'].map((file) => join(cwd, file));
  const external = ['curvecraft', 'curvecraft/*'];
  await bundleTests({ files: FILES, ending: ENDING, provide, outfile, external, platform: 'node' });
  rmSync(report, { force: true });
  // Under Wine, Node cannot write to a pipe.
  const output = openSync(log, 'w');
  const { status, signal } = spawnSync(program, [...args, 'tests.js'], {
    cwd,
    env: { ...process.env, ...env, CURVECRAFT_BACKEND: 'native' },
    stdio: ['ignore', output, output],
  });
  closeSync(output);
  if (status !== 0 || !existsSync(report)) {
    throw new Error(`Node ended with ${signal ?? status}:\n${readFileSync(log, 'utf8')}`);
  }
  const { passed, skipped, failures } = readJson(report);
  if (failures.length > 0 || passed === 0) throw new Error(failures.join('\n') || 'no test ran');
  return `${passed} tests passed, ${skipped} skipped`;
}
