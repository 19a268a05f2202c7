// How much the Async calls do between two turns of the event loop. Work is counted, never timed.
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { testIf } from '../support/applies.js';
import { seeded, times } from '../support/bytes.js';
import { describeCurves } from '../support/curves.js';
import { signers } from '../support/fixtures.js';
import { freshPackage } from '../support/fresh.js';
import { unhedged } from '../support/unhedged.js';

/** Room for the requests that may start in one turn: one for each thread, and as many to follow. */
const BYTES_IN_A_TURN = 6 * 300_000;
/** Verifications on P-256 that take a few milliseconds in WebAssembly. */
const ITEMS_IN_A_TURN = 32;

const { setImmediate } = globalThis;
const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

/** A curve of its own, and the length of each request that it answers here, or gives the pool. */
function watched(name) {
  const seen = { here: [], pooled: [] };
  const { dlopen } = process;
  vi.spyOn(process, 'dlopen').mockImplementation((module, path) => {
    dlopen(module, path);
    const { call, callAsync } = module.exports;
    module.exports = {
      call: (...args) => seen.here.push(args[2]) && call(...args),
      callAsync: (...args) => seen.pooled.push(args[2].length) && callAsync(...args),
    };
  });
  const { Instance } = WebAssembly;
  vi.spyOn(WebAssembly, 'Instance').mockImplementation(
    class {
      constructor(...parameters) {
        const { exports } = new Instance(...parameters);
        const serve = (...args) => {
          seen.here.push(args[1]);
          seen.onCall?.();
          return exports.serve(...args);
        };
        this.exports = { ...exports, serve };
      }
    },
  );
  const curve = freshPackage()[name];
  const isNative = curve.backend().name === 'native';
  /** The bytes of each kind of request since it was last called. */
  const take = () =>
    [seen.here, seen.pooled].map((list) => list.splice(0).reduce((a, b) => a + b, 0));
  take();
  return { curve, isNative, take, seen };
}

const settle = (promise) => {
  const state = {};
  const keep = (key) => (value) => Object.assign(state, { [key]: value, done: true });
  promise.then(keep('results'), keep('error'));
  return state;
};

describeCurves(['p256', 'sm2'], (subject) => {
  const [{ secretKey, publicKey }] = signers(subject, 1);
  const bytes = seeded('turns').bytes(700_000);
  const lengths = [0, 40, 256, 257, 3000, 11_000, 32_769, 43_691, 131_072, 131_073, 700_000];
  const message = fc
    .tuple(fc.constantFrom(...lengths), fc.boolean())
    .map(([length, isText]) => (isText ? 'é😀a'.repeat(length >> 2) : bytes.subarray(0, length)));
  const run = fc.tuple(message, fc.integer({ min: 1, max: 400 })).map(([one, count]) => {
    const most = Math.ceil(2_000_000 / (one.length + 1));
    return [one, Math.min(count, most)];
  });
  const batch = fc.record({
    runs: fc.array(run, { maxLength: 4 }),
    signs: fc.boolean(),
    abortAt: fc.option(fc.nat(12)),
  });

  test('any batches, aborted at any turn, do little in each turn and spoil no other', async () => {
    const { curve, isNative, take } = watched(subject.name);
    const property = fc.asyncProperty(
      fc.array(batch, { minLength: 1, maxLength: 3 }),
      async (all) => {
        const calls = all.map(({ runs, signs, abortAt }) => {
          const signed = runs.flatMap(([one, count]) =>
            Array(count).fill([unhedged(subject.curve).sign(one, secretKey), one]),
          );
          const items = signed.map(([signature, one]) =>
            signs ? [one, secretKey] : [signature, one, publicKey],
          );
          const controller = new AbortController();
          const start = signs ? unhedged(curve).signEachAsync : curve.verifyEachAsync;
          const state = settle(start(items, { signal: controller.signal }));
          return {
            state,
            controller,
            abortAt,
            expected: signed.map(([signature]) => !signs || signature),
          };
        });
        expect(take()[0]).toBe(0);
        for (let turn = 0; calls.some(({ state }) => !state.done); turn++) {
          const aborted = calls.filter(({ abortAt, state }) => abortAt === turn && !state.done);
          for (const { controller } of aborted) controller.abort('enough');
          await nextTurn();
          for (const { state } of aborted) expect(state.error).toBe('enough');
          const [here, pooled] = take();
          // The addon hashes on the pool alone.
          expect(here).toBeLessThanOrEqual(isNative ? 0 : 300_000);
          expect(pooled).toBeLessThanOrEqual(BYTES_IN_A_TURN);
        }
        for (const { state, expected } of calls.filter(({ state }) => state.error !== 'enough')) {
          expect([state.error, state.results?.join(' ')]).toEqual([undefined, expected.join(' ')]);
        }
        for (let turn = 0; turn < 5; turn++) await nextTurn();
        expect(take()).toEqual([0, 0]);
      },
    );
    await fc.assert(property, { seed: 12, numRuns: 25 });
  });
});

describeCurves(['p256', 'k283'], (subject) => {
  const [{ secretKey, publicKey, message, signature }] = signers(subject, 1);
  const item = [message, secretKey];

  test('many calls together do no more in a turn than one', async () => {
    const { curve, take } = watched(subject.name);
    const checks = times(40, () => [signature, message, publicKey]);
    const state = settle(Promise.all(times(60, () => curve.verifyEachAsync(checks))));
    const size = 12 + signature.length + message.length + publicKey.length;
    while (!state.done) {
      await nextTurn();
      expect(take()[0]).toBeLessThanOrEqual(ITEMS_IN_A_TURN * size);
    }
    expect(state.results.flat()).toEqual(Array(2400).fill(true));
  });

  test('a burst of calls asks for a turn once, and not once for each', async () => {
    const { curve } = watched(subject.name);
    onTestFinished(() => vi.unstubAllGlobals());
    let channels = 0;
    const construct = (Channel) => ++channels && new Channel();
    vi.stubGlobal('MessageChannel', new Proxy(MessageChannel, { construct }));
    const pending = Promise.all(times(500, () => curve.signEachAsync([item])));
    for (const _ of times(20)) await null;
    expect(channels).toBeLessThan(5);
    expect(await pending).toHaveLength(500);
  });

  test('a long message does not hold up a short call', async () => {
    const long = settle(
      unhedged(subject.curve).signEachAsync([[new Uint8Array(50_000_000), secretKey]]),
    );
    expect(await unhedged(subject.curve).signEachAsync([item])).toEqual([signature]);
    expect(long.done).toBeUndefined();
    await vi.waitUntil(() => long.done, 60_000);
  });

  test.for([300, 20_000, 2_000_000])(
    'a shared message of %i bytes is copied once',
    async (length) => {
      const { buffer } = new Uint8Array(length + 1).fill(7);
      const count = Math.ceil(40_000_000 / length);
      const items = times(count, () => [new Uint8Array(buffer, 1), secretKey]);
      const controller = new AbortController();
      const before = process.memoryUsage().arrayBuffers;
      const pending = unhedged(subject.curve).signEachAsync(items, { signal: controller.signal });
      expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(10_000_000);
      controller.abort();
      await expect(pending).rejects.toMatchObject({ name: 'AbortError' });
    },
  );

  test.for([true, false])('fake timers stop no call, with MessageChannel: %s', async (has) => {
    onTestFinished(() => vi.useRealTimers().unstubAllGlobals());
    if (!has) vi.stubGlobal('MessageChannel', undefined);
    vi.useFakeTimers();
    expect(await unhedged(subject.curve).signEachAsync(Array(100).fill(item))).toEqual(
      Array(100).fill(signature),
    );
  });

  test('a turn that the host drops stops no later call', async () => {
    const { curve } = watched(subject.name);
    onTestFinished(() => vi.unstubAllGlobals());
    vi.stubGlobal(
      'MessageChannel',
      class {
        port1 = {};
        port2 = { postMessage() {} };
      },
    );
    unhedged(curve).signEachAsync([item]);
    await nextTurn();
    vi.unstubAllGlobals();
    expect(await unhedged(curve).signEachAsync([item])).toEqual([signature]);
  });

  const isWasm = process.env.CURVECRAFT_BACKEND === 'wasm';

  testIf(isWasm)('a call that WebAssembly cuts short fails no batch', async () => {
    const { curve, seen } = watched(subject.name);
    const pending = curve.ecdhEachAsync(Array(100).fill([secretKey, publicKey]));
    const expected = curve.ecdh(secretKey, publicKey);
    const prepared = curve.prepare(publicKey);
    for (const _ of times(3)) {
      await nextTurn();
      expect(prepared.verify(signature, message)).toBe(true);
      seen.onCall = () => seen.onCall() + 1;
      expect(() => curve.ecdh(secretKey, publicKey)).toThrow(/WebAssembly stopped/);
      seen.onCall = undefined;
    }
    expect(await pending).toEqual(Array(100).fill(expected));
  });
});
