// The linters of published packages. Each fails on what it finds.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SUBPATHS } from '../../scripts/build/parts.js';
import { exec, TARBALL, tool } from './support/project.js';

test('publint has no warning', async () => {
  const { stdout } = await exec(tool('publint'), [
    'run',
    TARBALL,
    '--strict',
    '--level',
    'warning',
  ]);
  assert.match(stdout, /All good/);
});

test('the types are right for each entry point and each kind of resolution', async () => {
  const options = ['--no-definitely-typed', '--include-entrypoints', ...Object.keys(SUBPATHS)];
  await exec(tool('attw'), [TARBALL, ...options]);
});
