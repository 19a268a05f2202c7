// How the Async batches use Node's thread pool, seen from between the package and its addon.
import { expect, test, vi } from 'vitest';
import { times } from '../support/bytes.js';
import { describeCurves } from '../support/curves.js';
import { batchesOf, signers } from '../support/fixtures.js';
import { freshPackage } from '../support/fresh.js';

const POOL_SIZE = Number(process.env.UV_THREADPOOL_SIZE ?? 4);

/** A curve of its own, and a record of the jobs that it gives the pool. */
function watched(name) {
  const jobs = { requests: [], running: new Set(), peak: 0, refusals: 0 };
  const { dlopen } = process;
  vi.spyOn(process, 'dlopen').mockImplementation((module, path) => {
    dlopen(module, path);
    const { callAsync } = module.exports;
    module.exports = Object.create(module.exports, {
      callAsync: {
        value(service, threads, request) {
          const job = callAsync(service, threads, request)?.finally(() => jobs.running.delete(job));
          if (!job) {
            jobs.refusals++;
            return null;
          }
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

  test('two copies of the package, as Workers have, share that limit', async () => {
    const [first, second] = [watched(subject.name), { curve: freshPackage()[subject.name] }];
    const expected = subject.curve.ecdh(...ecdh[0]);
    const all = await Promise.all(
      [first, second].map(({ curve }) => curve.ecdhEachAsync(many(3000))),
    );
    expect(new Set(all.flat().map(String))).toEqual(new Set([String(expected)]));
    expect(first.jobs.refusals).toBeGreaterThan(0);
  });

  test('calls that wait together share requests, whatever their keys', async () => {
    const { curve, jobs } = watched(subject.name);
    await Promise.all(times(320, () => curve.signAsync('message', curve.keygen().secretKey)));
    expect(jobs.requests).toHaveLength(10);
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
    const copies = [];
    const construct = (target, args) => copies[copies.push(new target(...args)) - 1];
    vi.stubGlobal('Uint8Array', new Proxy(Uint8Array, { construct }));
    const pending = curve.ecdhEachAsync(many(3000), { signal: controller.signal });
    vi.unstubAllGlobals();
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
