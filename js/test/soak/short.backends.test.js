import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { isBuilt } from '../support/curves.js';

const names = ['p256', 'k163'].filter(isBuilt);
const schemes = ['ed25519', 'x25519', 'ed448', 'x448', 'schnorr'].filter(isBuilt);

test.runIf(names.length > 0)('a short soak', async () => {
  const script = fileURLToPath(new URL('run.js', import.meta.url));
  const command = ['--expose-gc', script, '--calls', '20000', ...names, ...schemes];
  const { stdout } = await promisify(execFile)(process.execPath, command);
  expect(stdout).toContain('one ended during a batch');
});
