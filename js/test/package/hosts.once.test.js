// Hosts that have little, and callers that have left little of the stack.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { createContext, runInContext } from 'node:vm';
import { p256 } from 'curvecraft';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { readJson } from '../../../scripts/support/paths.js';
import { testIf } from '../support/applies.js';
import { CURVES, describeCurves, isBuilt } from '../support/curves.js';
import { expectError, expectRejection } from '../support/errors.js';
import { ROOT } from '../support/host.js';
import { inNewProcess } from './scratch.js';

const hasAll = ['p256', 'sm2', 'keys', 'lab'].every(isBuilt);

async function useEverything({ p256, sm2, exportKey, importKeyFor, withMethod, countOperations }) {
  const secretKey = new Uint8Array(32).fill(1);
  const text = 'a\u007f\u0080é\u07ff\u0800€\uffff😀\u{10ffff}';
  const pem = exportKey({ curve: p256, secretKey });
  const jwk = JSON.stringify(exportKey({ curve: p256, secretKey }, { format: 'jwk' }));
  const lab = withMethod(p256, { multiplier: 'stored-binary' });
  const counts = [0, 1].map(() => countOperations(lab, () => lab.getPublicKey(secretKey)));
  return JSON.stringify([
    [pem, `\ufeff${pem}`, jwk].map((file) => [...importKeyFor(p256, file).secretKey]),
    [text, text.repeat(9000)].map((message) => [
      ...p256.sign(message, secretKey, { extraEntropy: false }),
    ]),
    [...sm2.sign('', secretKey, { id: text, extraEntropy: false })],
    (await p256.signEachAsync(Array(70).fill([text, secretKey]), { extraEntropy: false })).map(
      String,
    ),
    counts.map(({ precomputation }) => precomputation.double > 0),
    p256.keygen().secretKey.length,
  ]);
}

test.runIf(hasAll)('the language, WebAssembly and random bytes are all that it needs', async () => {
  const contents = `export { p256, sm2 } from 'curvecraft';
    export { exportKey, importKeyFor } from 'curvecraft/keys';
    export { countOperations, withMethod } from 'curvecraft/lab';`;
  const options = { bundle: true, write: false, globalName: 'all' };
  const { outputFiles } = await build({ stdin: { contents, resolveDir: ROOT }, ...options });
  const bare = createContext({
    crypto: { getRandomValues: (bytes) => crypto.getRandomValues(bytes) },
  });
  const program = `Math.random = () => 0.5; ${outputFiles[0].text}; (${useEverything})(all)`;
  const entries = await Promise.all(
    ['', '/keys', '/lab'].map((path) => import(`curvecraft${path}`)),
  );
  const expected = await useEverything(Object.assign({}, ...entries));
  expect(JSON.parse(expected)[4]).toEqual([true, true]);
  expect(await runInContext(program, bare)).toBe(expected);
});

/** Makes each call as soon as a full stack lets it, in a Worker, and gives what they threw. */
async function atTheLimit(require, names) {
  function inWorker(names) {
    const curves = require('curvecraft');
    const { withMethod } = require('curvecraft/lab');
    const { exportKey } = require('curvecraft/keys');
    const thrown = new Set();
    for (const curve of names.map((name) => curves[name])) {
      const { secretKey, publicKey } = curve.keygen();
      const signed = [curve.sign('m', secretKey), 'm', publicKey];
      for (const call of [
        () => curve.signEach(Array(9).fill(['m', secretKey]), { extraEntropy: false }),
        () => curve.verifyEach(Array(9).fill(signed)),
        () => curve.ecdhEach(Array(9).fill([secretKey, publicKey])),
        () => withMethod(curve).getPublicKey(secretKey),
        () => exportKey({ curve, secretKey }),
      ]) {
        const expected = String(call());
        const descend = () => {
          try {
            return descend();
          } catch {
            try {
              return call();
            } catch (error) {
              thrown.add(error.code ?? error.name);
              throw error;
            }
          }
        };
        if (String(descend()) !== expected) thrown.add('a wrong result');
      }
    }
    require('node:worker_threads').parentPort.postMessage([...thrown]);
  }
  const { Worker } = require('node:worker_threads');
  const worker = new Worker(`(${inWorker})(${JSON.stringify(names)})`, { eval: true });
  return (await require('node:events').once(worker, 'message'))[0];
}

test.runIf(hasAll).each(['native', 'wasm'])(
  'a full stack in a Worker is an error on %s',
  (backend) => {
    const wanted = backend === 'native' ? /./ : /^(p256|k283)$/;
    const input = CURVES.map(({ name }) => name).filter((name) => wanted.test(name));
    const thrown = inNewProcess(atTheLimit, { env: { CURVECRAFT_BACKEND: backend }, input });
    expect(thrown.filter((kind) => kind !== 'LIMIT_EXCEEDED')).toEqual(['RangeError']);
  },
);

describeCurves(['p256'], () => {
  testIf(process.platform === 'linux')('WebAssembly that gets no memory says so', () => {
    const program = `try { require("curvecraft").p256.keygen() } catch (e) { console.log(e.code, e.message) }`;
    const command = `ulimit -v 8000000; exec "$0" -e '${program}'`;
    const env = { ...process.env, CURVECRAFT_BACKEND: 'wasm' };
    const printed = execFileSync('sh', ['-c', command, process.execPath], { cwd: ROOT, env });
    // Node 22 and later make do with less address space.
    expect(`${printed}`).toMatch(/^(BACKEND_UNAVAILABLE WebAssembly got no memory(?!.*ready)|$)/);
  });

  test('a string is signed where `Uint8Array` is a proxy, as at the edge of Next.js', async () => {
    const stdin = { contents: "export { p256 } from 'curvecraft';", resolveDir: ROOT };
    const { outputFiles } = await build({ stdin, bundle: true, write: false, globalName: 'all' });
    const sign = ({ p256 }) =>
      ['', 'é€😀']
        .map((text) => `${p256.sign(text, new Uint8Array(32).fill(1), { extraEntropy: false })}`)
        .join();
    const program = `Uint8Array = new Proxy(Uint8Array, {}); ${outputFiles[0].text}; (${sign})(all)`;
    expect(runInContext(program, createContext())).toBe(sign({ p256 }));
  });

  test('a revoked proxy and half a signal get typed errors', async () => {
    const { proxy, revoke } = Proxy.revocable([], {});
    revoke();
    const { secretKey } = p256.keygen();
    for (const call of [
      () => p256.sign(proxy, secretKey),
      () => p256.sign('m', secretKey, proxy),
      () => p256.signEach(proxy),
      () => p256.signEach([proxy]),
    ]) {
      expectError(call, 'INVALID_ARGUMENT');
    }
    const signal = { aborted: false, addEventListener() {} };
    await expectRejection(() => p256.signEachAsync([], { signal }), 'INVALID_ARGUMENT');
  });

  test('what Jest requires with jsdom loads the addon', () => {
    const { exports } = readJson(join(ROOT, 'package.json'));
    const conditions = ['browser', 'require', 'default'];
    const [, input] = Object.entries(exports['.']).find(([name]) => conditions.includes(name));
    const body = async (require, path) => require(path).p256.backend().name;
    expect(inNewProcess(body, { input })).toBe('native');
  });
});
