// How the Async batches use Node's thread pool, seen from between the package and its addon.
import { expect, test, vi } from 'vitest';
import { times } from '../support/bytes.js';
import { describeCurves } from '../support/curves.js';
import { batchesOf, signers } from '../support/fixtures.js';
import { freshPackage } from '../support/fresh.js';

const POOL_SIZE = Number(process.env.UV_THREADPOOL_SIZE ?? 4);

/** A curve of its own, and a record of the jobs that it gives the pool. */
function watched(name) {
  const jobs = { requests: [], running: new Set(), peak: 0 };
  const { dlopen } = process;
  vi.spyOn(process, 'dlopen').mockImplementation((module, path) => {
    dlopen(module, path);
    const { callAsync } = module.exports;
    module.exports = Object.create(module.exports, {
      callAsync: {
        value(service, request) {
          const job = callAsync(service, request).finally(() => jobs.running.delete(job));
          jobs.requests.push(request);
          jobs.peak = Math.max(jobs.peak, jobs.running.add(job).size);
          return job;
        },
      },
    });
  });
  return { curve: freshPackage()[name], jobs };
}

describeCurves(['p256'], (subject) => {
  const { ecdh } = batchesOf(signers(subject, 2));
  const many = (count) => times(count, () => ecdh[0]);
  const holdsKey = ({ buffer }) => Buffer.from(buffer).includes(ecdh[0][0]);

  test('several batches together use all of the pool but one thread, in short jobs', async () => {
    const { curve, jobs } = watched(subject.name);
    await Promise.all(times(3, () => curve.ecdhEachAsync(many(3000))));
    expect(jobs.peak).toBe(Math.max(1, POOL_SIZE - 1));
    expect(jobs.requests.length).toBeGreaterThanOrEqual(9);
    expect(jobs.requests.some(holdsKey)).toBe(false);
  });

  test('the pool starts during the copy, and a bad item late in the copy stops it', async () => {
    const { curve, jobs } = watched(subject.name);
    const [expected] = await curve.ecdhEachAsync(many(1));
    const pending = curve.ecdhEachAsync(many(3000));
    expect(jobs.running.size).toBe(Math.max(1, POOL_SIZE - 1));
    expect((await pending).map(String)).toEqual(times(3000, () => String(expected)));

    const failing = curve.ecdhEachAsync(many(3000).with(2999, []));
    const started = jobs.requests.length;
    await expect(failing).rejects.toThrow(/index 2999/);
    await Promise.all(jobs.running);
    await new Promise((resolve) => setTimeout(resolve, 20));
    expect(jobs.requests).toHaveLength(started);
  });

  test('an abort starts no more jobs, and wipes the copies of the keys', async () => {
    const { curve, jobs } = watched(subject.name);
    const controller = new AbortController();
    const written = vi.spyOn(Uint8Array.prototype, 'set');
    const sliced = vi.spyOn(Uint8Array.prototype, 'slice');
    const pending = curve.ecdhEachAsync(many(3000), { signal: controller.signal });
    const copies = [
      ...new Set([...written.mock.contexts, ...sliced.mock.results.map(({ value }) => value)]),
    ];
    expect(copies.some(holdsKey)).toBe(true);

    while (jobs.requests.length === 0) await new Promise(setImmediate);
    controller.abort();
    const started = jobs.requests.length;
    await expect(pending).rejects.toMatchObject({ name: 'AbortError' });
    await Promise.all(jobs.running);
    await new Promise((resolve) => setTimeout(resolve, 20));
    expect(jobs.requests).toHaveLength(started);
    expect(copies.some(holdsKey)).toBe(false);
  });
});
