// Calls that need much memory: where it cannot be had, and once they are over.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { testIf } from '../support/applies.js';
import { isBuilt } from '../support/curves.js';
import { ROOT } from '../support/host.js';
import { inNewProcess } from './scratch.js';

/** Makes large calls with ever more of the address space taken, and gives how each ended. */
function asMemoryRunsOut(require) {
  const { sm2 } = require('curvecraft');
  const { sum } = require('curvecraft/group').groupOf(sm2);
  const { secretKey, publicKey } = sm2.keygen();
  const message = new Uint8Array(16 << 20);
  const sealed = sm2.encrypt(message, publicKey);
  // The last term is bad, so that all are decoded and none is multiplied.
  const terms = [Array(30_000).fill(publicKey).with(-1, secretKey), Array(30_000).fill(secretKey)];
  const calls = [
    () => sm2.encrypt(message, publicKey),
    () => sm2.decrypt(sealed, secretKey),
    () => sum(...terms),
  ];
  const taken = [];
  try {
    for (;;) taken.push(new ArrayBuffer(32 << 20));
  } catch {}
  const endings = new Set();
  while (!endings.has('done') && taken.pop()) {
    globalThis.gc();
    for (const call of calls) {
      try {
        endings.add(call() && 'done');
      } catch ({ code, reason }) {
        if (code !== 'INVALID_PUBLIC_KEY') endings.add(`${code} ${reason}`);
      }
    }
  }
  return [...endings, sm2.verify(sm2.sign('after', secretKey), 'after', publicKey)];
}

testIf(process.platform === 'linux' && isBuilt('sm2'))(
  'the addon says so where memory runs out',
  () => {
    const program = `console.log(JSON.stringify((${asMemoryRunsOut})(require)))`;
    const script = 'ulimit -v 2000000 && exec "$0" --expose-gc --eval "$1"';
    const options = { cwd: ROOT, env: { ...process.env, CURVECRAFT_BACKEND: 'native' } };
    const endings = JSON.parse(
      execFileSync('sh', ['-c', script, process.execPath, program], options),
    );
    expect(endings).toEqual(['LIMIT_EXCEEDED out-of-memory', 'done', true]);
  },
);

test.runIf(isBuilt('sm2'))('WebAssembly gives back the memory of a large call', () => {
  async function body(require) {
    const [{ Instance }, memories] = [WebAssembly, []];
    WebAssembly.Instance = class extends Instance {
      constructor(module) {
        super(module);
        memories.push(new WeakRef(this.exports.memory));
      }
    };
    const { sm2 } = require('curvecraft');
    const { secretKey, publicKey } = sm2.keygen();
    const { length } = sm2.decrypt(sm2.encrypt(new Uint8Array(16 << 20), publicKey), secretKey);
    await new Promise(setImmediate);
    globalThis.gc();
    const kept = memories.filter((memory) => memory.deref()).length;
    return [length, kept, sm2.verify(sm2.sign('after', secretKey), 'after', publicKey)];
  }
  const options = { env: { CURVECRAFT_BACKEND: 'wasm' }, flags: ['--expose-gc'] };
  expect(inNewProcess(body, options)).toEqual([16 << 20, 0, true]);
});
