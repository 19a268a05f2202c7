// A batch that leaves the event loop free.
//
// The call copies its items into jobs. Workers then take the jobs in order, and wait before each
// request: for a thread of the addon's pool, or else for a turn of the loop. A call holds nothing
// while it waits, and shares nothing with other calls, so none can hold another up by failing.
import type { Pool } from '../backend/core.js';
import { pause } from '../backend/host.js';
import { copyBytes, placeOf, wrongType } from '../bytes.js';
import { withFrame } from '../wire/frame.js';
import { cutJobs } from './batch.js';
import { type Call, type Item, wipeAll } from './call.js';
import { type Job, step } from './job.js';

/** A longer message is copied once, however many items share it. */
const LONGEST_UNSHARED = 256;

/** The option `signal`. One from another realm or from a polyfill is as good. */
export function expectSignal(value: unknown): AbortSignal | undefined {
  const signal = value as AbortSignal | undefined;
  const listens = [signal?.addEventListener, signal?.removeEventListener];
  const isSignal =
    typeof signal?.aborted === 'boolean' && listens.every((f) => typeof f === 'function');
  if (signal === undefined || isSignal) return signal;
  throw wrongType('signal', 'an AbortSignal', value);
}

/**
 * The items in the next job. On this thread they take a millisecond or two. On the pool they take
 * about 5 ms in the lanes, as shorter jobs run out while this thread collects garbage; there they
 * are whole vectors of eight, and shrink towards the end so that the threads finish together.
 */
function jobSize({ port, method }: Call<unknown>, threads: number, left: number): number {
  // The cost of an item grows with about the square of the order's length.
  const vectors = (method.isQuick ? 192 : 64) * (256 / port.orderBits) ** 2;
  if (threads === 0) return Math.ceil(vectors / 6);
  return 8 * Math.ceil(Math.min(vectors, Math.max(vectors, left / threads) / 16));
}

/** A function that copies items, and lists the copies. Items that share a message share its copy. */
function copier(copies: Uint8Array[]): (item: Item) => Item {
  const byBuffer = new Map<object, Record<string, Uint8Array>>();
  return (item) =>
    item.map((value) => {
      if (typeof value === 'string') return value;
      const [buffer, range] = placeOf(value);
      const known = byBuffer.get(buffer) ?? {};
      byBuffer.set(buffer, known);
      known[range] ??= copies[copies.push(copyBytes(value)) - 1];
      return known[range];
    });
}

/** Answers a job's next request, unless it is no longer `wanted`. Returns whether the job is over. */
async function stepAsync(
  call: Call<unknown>,
  job: Job,
  wanted: () => boolean,
  pool?: Pool,
): Promise<boolean> {
  if (!pool) {
    await call.port.core.ready();
    await pause();
    return !wanted() || step(call, job);
  }
  const answer = await pool.answer((send) =>
    withFrame((frame) => {
      if (!wanted()) return;
      job.write(frame);
      send(frame.view());
    }),
  );
  try {
    return !answer || !wanted() || job.read(answer);
  } finally {
    answer?.fill(0);
  }
}

/** Answers a batch without blocking. It has copied its inputs when it returns. */
export async function runEachAsync<Result>(
  call: Call<Result>,
  items: readonly unknown[],
  signal: AbortSignal | undefined,
): Promise<Result[]> {
  const results: Result[] = [];
  const copies: Uint8Array[] = [];
  const jobs: Job[] = [];
  const workers: Promise<void>[] = [];
  // Jobs that start here or later are dropped. So the error that remains is the earliest item's.
  let cutoff = Infinity;
  let failure: unknown;
  let taken = 0;

  async function work(pool?: Pool): Promise<void> {
    while (taken < jobs.length && jobs[taken].start < cutoff) {
      const job = jobs[taken++];
      try {
        while (!(await stepAsync(call, job, () => job.start < cutoff, pool)));
      } catch (error) {
        if (job.start < cutoff) [cutoff, failure] = [job.start, error];
      }
    }
  }

  let onAbort = (): void => {};
  try {
    if (signal?.aborted) throw signal.reason;
    const pool = call.port.core.pool();
    const threads = pool?.threads ?? 0;
    cutJobs(call, items, results, {
      size: (left) => jobSize(call, threads, left),
      longestCopied: LONGEST_UNSHARED,
      hold: copier(copies),
      copies,
      take(job) {
        // The pool works while the rest is copied.
        if (jobs.push(job) <= (threads || 1)) workers.push(work(pool));
      },
    });
    await new Promise((resolve, reject) => {
      onAbort = () => {
        cutoff = -1;
        reject(signal?.reason);
      };
      // A getter among the items may have aborted.
      if (signal?.aborted) onAbort();
      signal?.addEventListener('abort', onAbort);
      Promise.all(workers).then(resolve, reject);
    });
    if (cutoff < Infinity) throw failure;
    return results;
  } catch (error) {
    cutoff = -1;
    wipeAll(results);
    throw error;
  } finally {
    signal?.removeEventListener('abort', onAbort);
    wipeAll([...copies, ...call.settings]);
    for (const job of jobs) job.wipe?.();
  }
}
