// Which backend a process takes, and what it says when it cannot have one.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { p256 } from 'curvecraft';
import { expect, test } from 'vitest';
import { describeCurves } from '../support/curves.js';
import { ROOT } from '../support/host.js';
import { copyWithoutAddons, inNewProcess } from './scratch.js';

async function signAndReport(require) {
  const { p256 } = require('curvecraft');
  const signature = [...p256.sign('message', new Uint8Array(32).fill(1))];
  return { ...p256.backend(), signature };
}

const attempt = (options) => inNewProcess(signAndReport, options);
const unavailable = (pattern) => ({
  code: 'BACKEND_UNAVAILABLE',
  message: expect.stringMatching(pattern),
});
const WASM = { CURVECRAFT_BACKEND: 'wasm' };

describeCurves(['p256'], () => {
  const signature = [...p256.sign('message', new Uint8Array(32).fill(1))];
  const kernels = expect.any(Array);

  test('Node takes the addon, or the backend that is forced', () => {
    expect(attempt()).toEqual({ name: 'native', kernels, signature });
    expect(attempt({ env: WASM })).toEqual({ name: 'wasm', kernels, signature });
    expect(attempt({ env: { CURVECRAFT_KERNELS: 'portable' } })).toEqual({
      name: 'native',
      kernels: ['portable'],
      signature,
    });
  });

  test.each([
    ['CURVECRAFT_BACKEND', /native or wasm.*"fast"/],
    ['CURVECRAFT_KERNELS', /portable.*"fast"/],
  ])('a misspelt %s is refused', (name, pattern) => {
    expect(attempt({ env: { [name]: 'fast' } })).toEqual(unavailable(pattern));
  });

  test('a missing addon gives WebAssembly and the reason, or an error if it was forced', () => {
    const cwd = copyWithoutAddons();
    const reason = new RegExp(`no addon for ${process.platform}-${process.arch}`);
    const fallbackReason = expect.stringMatching(reason);
    expect(attempt({ cwd })).toEqual({ name: 'wasm', kernels, fallbackReason, signature });
    expect(attempt({ cwd, env: { CURVECRAFT_BACKEND: 'native' } })).toEqual(unavailable(reason));
  });

  test.runIf(process.platform === 'linux')(
    'the addon is sought by architecture and C library',
    () => {
      async function body(require) {
        const { p256 } = require('curvecraft');
        const fs = require('node:fs');
        const { readFileSync } = fs;
        fs.readFileSync = (path, options) =>
          path === '/proc/self/maps' ? '/lib/ld-musl-s390x.so.1' : readFileSync(path, options);
        Object.defineProperty(process, 'arch', { value: 's390x' });
        return p256.backend().fallbackReason;
      }
      expect(inNewProcess(body)).toBe('this package has no addon for linux-s390x-musl');
    },
  );

  test('an addon that will not load gives WebAssembly and the reason', () => {
    const cwd = copyWithoutAddons();
    mkdirSync(join(cwd, 'dist/addons'));
    for (const file of readdirSync(join(ROOT, 'dist/addons'))) {
      writeFileSync(join(cwd, 'dist/addons', file), 'not a library');
    }
    const fallbackReason = expect.stringMatching(/did not load/);
    const expected = { name: 'wasm', kernels, fallbackReason, signature };
    expect(attempt({ cwd })).toEqual(expected);
    expect(attempt({ flags: ['--no-addons'] })).toEqual(expected);
  });

  test('an engine without WebAssembly can import, and is told on use', () => {
    const flags = ['--jitless'];
    const imported = inNewProcess(async (require) => require('curvecraft').p256.name, { flags });
    expect(imported).toBe('p256');
    expect(attempt({ flags, env: WASM })).toEqual(unavailable(/no WebAssembly$/));
    expect(attempt({ flags })).toMatchObject({ name: 'native', signature });
  });

  test.runIf(process.arch === 'x64')('an engine without SIMD is told on use', () => {
    const flags = ['--no-enable-sse4-1'];
    expect(attempt({ flags, env: WASM })).toEqual(unavailable(/no WebAssembly SIMD/));
  });

  test('an engine that will not compile synchronously is told of ready(), which works', () => {
    async function body(require) {
      const { p256 } = require('curvecraft');
      WebAssembly.Module = WebAssembly.Instance = class {
        constructor() {
          throw new RangeError('disallowed on the main thread');
        }
      };
      const refusal = await (async () => p256.keygen())().catch(({ code, message }) => ({
        code,
        message,
      }));
      await Promise.all([p256.ready(), p256.ready()]);
      return [refusal, [...p256.sign('message', new Uint8Array(32).fill(1))]];
    }
    expect(inNewProcess(body, { env: WASM })).toEqual([unavailable(/ready\(\)/), signature]);
  });

  test('a call that the engine stops is wiped, and spoils no later call', () => {
    async function body(require) {
      const { Instance } = WebAssembly;
      let memory;
      // The first instance overflows the stack once the request is in its memory.
      WebAssembly.Instance = class {
        constructor(...parameters) {
          WebAssembly.Instance = Instance;
          const { exports } = new Instance(...parameters);
          const serve = () => 1 + serve();
          this.exports = { ...exports, serve };
          memory = exports.memory;
        }
      };
      const sign = async () => [
        ...require('curvecraft').p256.sign('message', new Uint8Array(32).fill(1)),
      ];
      const code = await sign().catch((error) => error.code);
      return [code, Buffer.from(memory.buffer).includes(Buffer.alloc(32, 1)), await sign()];
    }
    expect(inNewProcess(body, { env: WASM })).toEqual(['LIMIT_EXCEEDED', false, signature]);
  });

  test('ending worker threads in mid-batch leaves the process and the pool well', () => {
    async function body(require) {
      const { Worker } = require('node:worker_threads');
      const { once } = require('node:events');
      const busy = `const { p256 } = require('curvecraft');
        const { secretKey, publicKey } = p256.keygen();
        p256.ecdhEachAsync(Array(50_000).fill([secretKey, publicKey]));
        setTimeout(() => require('node:worker_threads').parentPort.postMessage(0), 5);`;
      for (let i = 0; i < 4; i++) {
        const worker = new Worker(busy, { eval: true });
        await once(worker, 'message');
        await worker.terminate();
      }
      const item = ['message', new Uint8Array(32).fill(1)];
      return [...(await require('curvecraft').p256.signEachAsync([item]))[0]];
    }
    expect(inNewProcess(body)).toEqual(signature);
  });
});
