import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { isBuilt } from '../support/curves.js';
import { ROOT } from '../support/host.js';

test.runIf(isBuilt('p256')).each(['curvecraft', 'node:crypto'])(
  'the example server on %s accepts its own tokens, and no others',
  async (library) => {
    const server = spawn(process.execPath, ['examples/token-server.js', library, '0'], {
      cwd: ROOT,
    });
    onTestFinished(() => server.kill());
    const origin = `${await once(server.stdout, 'data')}`.trim();
    const issue = async () => (await fetch(`${origin}/issue`)).text();
    const check = async (token) =>
      (await fetch(`${origin}/check`, { headers: { authorization: `Bearer ${token}` } })).status;

    const tokens = await Promise.all(Array.from({ length: 10 }, issue));
    const swapped = tokens[0].replace(/[^.]*$/, tokens[1].split('.')[2]);
    const bad = [swapped, tokens[0].slice(0, -9), 'a.b.c', ''];
    const statuses = await Promise.all([...bad, ...tokens].map(check));
    expect(statuses).toEqual([...bad.map(() => 401), ...tokens.map(() => 200)]);
  },
);
