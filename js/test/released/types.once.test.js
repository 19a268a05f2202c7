// The released types, as a program of that time uses them.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../../../scripts/support/process.js';
import { ROOT } from '../support/host.js';

test('a program written against the release still compiles', async () => {
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const options = [
    '--ignoreConfig',
    '--noEmit',
    '--strict',
    '--module',
    'node16',
    '--target',
    'es2022',
  ];
  const program = 'js/test/released/program.mts';
  expect(await run(process.execPath, [tsc, ...options, program], { capture: true })).toBe('');
});
