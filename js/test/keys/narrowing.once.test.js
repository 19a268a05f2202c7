import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ROOT } from '../support/host.js';

test('the types of keys follow their curves in strict TypeScript', () => {
  const flags =
    '--ignoreConfig --noEmit --strict --module nodenext --lib esnext,dom --skipLibCheck';
  const args = [
    'node_modules/typescript/bin/tsc',
    ...flags.split(' '),
    'js/test/keys/narrowing.mts',
  ];
  const { stdout, status } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});
