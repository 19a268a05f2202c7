// Which backend a process takes, and what it says when it cannot have one.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { p256 } from 'curvecraft';
import { expect, test } from 'vitest';
import { testIf } from '../support/applies.js';
import { describeCurves } from '../support/curves.js';
import { ROOT } from '../support/host.js';
import { copyWithoutAddons, inNewProcess } from './scratch.js';

async function signAndReport(require) {
  const { p256 } = require('curvecraft');
  const signature = [...p256.sign('message', new Uint8Array(32).fill(1), { extraEntropy: false })];
  return { ...p256.backend(), signature };
}

const attempt = (options) => inNewProcess(signAndReport, options);
const unavailable = (pattern) => ({
  code: 'BACKEND_UNAVAILABLE',
  message: expect.stringMatching(pattern),
});
const WASM = { CURVECRAFT_BACKEND: 'wasm' };

describeCurves(['p256'], () => {
  const signature = [...p256.sign('message', new Uint8Array(32).fill(1), { extraEntropy: false })];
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

  test('a fallback that nobody asked for is one warning, with the reason and the remedy', () => {
    async function body(require) {
      const warnings = [];
      process.on('warning', ({ code, message }) => warnings.push({ code, message }));
      const all = require('curvecraft');
      const { fallbackReason } = all.p256.backend();
      // Any other part that was built falls back too.
      await Promise.allSettled([all.ed25519, all.k283].map(async (part) => part.keygen()));
      await new Promise(setImmediate);
      return { warnings, fallbackReason };
    }
    const cwd = copyWithoutAddons();
    const { warnings, fallbackReason } = inNewProcess(body, { cwd });
    const message = expect.stringContaining(`${fallbackReason}. Set CURVECRAFT_BACKEND=wasm`);
    expect(warnings).toEqual([{ code: 'CURVECRAFT_FALLBACK', message }]);
    expect(inNewProcess(body, { cwd, env: WASM }).warnings).toEqual([]);
    expect(inNewProcess(body).warnings).toEqual([]);
  });

  for (const [library, kind] of Object.entries({
    '/lib/ld-musl-s390x.so.1': 'musl',
    '/usr/lib/s390x-linux-musl/libc.so': 'musl',
    '/usr/lib/libc.so (deleted)': 'musl',
    '/usr/lib/s390x-linux-gnu/libc.so.6': 'gnu',
    '/opt/not-musl/lib64/libc-2.17.so': 'gnu',
  })) {
    testIf(process.platform === 'linux')(`a process with ${library} seeks a ${kind} addon`, () => {
      async function body(require, library) {
        const { p256 } = require('curvecraft');
        const fs = require('node:fs');
        const { readFileSync } = fs;
        const maps = `7f00-7f10 r-xp 00000000 08:01 42 ${library}\n7f10-7f20 rw-p 0 00:00 0\n`;
        fs.readFileSync = (path, options) =>
          path === '/proc/self/maps' ? maps : readFileSync(path, options);
        Object.defineProperty(process, 'arch', { value: 's390x' });
        return p256.backend().fallbackReason;
      }
      expect(inNewProcess(body, { input: library })).toContain(`no addon for linux-s390x-${kind};`);
    });
  }

  /** A copy of the package whose one addon is `change` of this machine's, under another name if given. */
  function withAddon(change, name) {
    const cwd = copyWithoutAddons();
    const own = readdirSync(join(ROOT, 'dist/addons')).find((file) =>
      file.startsWith(`${process.platform}-${process.arch}`),
    );
    mkdirSync(join(cwd, 'dist/addons'));
    const bytes = readFileSync(join(ROOT, 'dist/addons', own));
    writeFileSync(join(cwd, 'dist/addons', name ?? own), change(bytes));
    return cwd;
  }

  test.each([
    ['is not a library', () => 'not a library'],
    ['is empty', () => ''],
    ['lacks its second half', (bytes) => bytes.subarray(0, bytes.length >> 1)],
    ['lacks all but its first page', (bytes) => bytes.subarray(0, 4096)],
    [
      'wants another C library',
      (bytes) =>
        Buffer.from(
          bytes
            .toString('latin1')
            .replaceAll(/libc\.so|KERNEL32|libSystem/g, (name) => name.replace(/.$/, 'x')),
          'latin1',
        ),
    ],
  ])('an addon that %s gives WebAssembly and the reason', (_, change) => {
    const fallbackReason = expect.stringMatching(/did not load/);
    const cwd = withAddon(change);
    expect(attempt({ cwd })).toEqual({ name: 'wasm', kernels, fallbackReason, signature });
  });

  test('so does a Node that forbids addons', () => {
    const fallbackReason = expect.stringMatching(/did not load/);
    expect(attempt({ flags: ['--no-addons'] })).toMatchObject({ name: 'wasm', fallbackReason });
  });

  test('where no test has run the addon, it must give known answers first', () => {
    async function body(require, isFaulty) {
      const { dlopen } = process;
      Object.defineProperty(process, 'platform', { value: 'darwin' });
      process.dlopen = (addon, path) => {
        dlopen(addon, path);
        const { call } = addon.exports;
        function faultyCall(service, frame, length) {
          const end = call(service, frame, length);
          if (end > 64) frame[end - 1] ^= 1;
          return end;
        }
        if (isFaulty) addon.exports = { call: faultyCall };
      };
      const { p256 } = require('curvecraft');
      return {
        ...p256.backend(),
        signature: [...p256.sign('message', new Uint8Array(32).fill(1), { extraEntropy: false })],
      };
    }
    const cwd = withAddon((bytes) => bytes, `darwin-${process.arch}.node`);
    const fallbackReason = expect.stringMatching(/darwin.*wrong answer/);
    expect(inNewProcess(body, { cwd, input: false })).toEqual({
      name: 'native',
      kernels,
      signature,
    });
    expect(inNewProcess(body, { cwd, input: true })).toEqual({
      name: 'wasm',
      kernels,
      fallbackReason,
      signature,
    });
  });

  test('an engine without WebAssembly can import, and is told on use', () => {
    const flags = ['--jitless'];
    const imported = inNewProcess(async (require) => require('curvecraft').p256.name, { flags });
    expect(imported).toBe('p256');
    expect(attempt({ flags, env: WASM })).toEqual(unavailable(/no WebAssembly$/));
    expect(attempt({ flags })).toMatchObject({ name: 'native', signature });
  });

  testIf(process.arch === 'x64')('an engine without SIMD is told on use', () => {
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
      return [
        refusal,
        [...p256.sign('message', new Uint8Array(32).fill(1), { extraEntropy: false })],
      ];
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
        ...require('curvecraft').p256.sign('message', new Uint8Array(32).fill(1), {
          extraEntropy: false,
        }),
      ];
      const code = await sign().catch((error) => error.code);
      return [code, Buffer.from(memory.buffer).includes(Buffer.alloc(32, 1)), await sign()];
    }
    expect(inNewProcess(body, { env: WASM })).toEqual(['LIMIT_EXCEEDED', false, signature]);
  });
});
