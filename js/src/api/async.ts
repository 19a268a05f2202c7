// A batch that leaves the event loop free.
//
// The call copies its items into jobs. Workers then take the jobs in order, and wait before each
// request: for a thread of the addon's pool, or else for a turn of the loop. A call holds nothing
// while it waits, and shares nothing with other calls, so none can hold another up by failing.
import { pause } from '../backend/host.js';
import { copyBytes, isBytes, placeOf, wipeAll } from '../bytes.js';
import { withFrame } from '../wire/frame.js';
import { Reader } from '../wire/reader.js';
import { onAbort } from './abort.js';
import { cutJobs } from './batch.js';
import { type Call, type Item, wipeSettings } from './call.js';
import { type Job, step } from './job.js';

/** A longer message is copied once, however many items share it. */
const LONGEST_UNSHARED = 256;

/**
 * The items in the next job. On this thread they take a millisecond or two. On the pool they take
 * about 5 ms in the lanes, as shorter jobs run out while this thread collects garbage; there they
 * are whole vectors of eight, and shrink towards the end so that the threads finish together.
 */
export function jobSize({ domain, isQuick }: Call, threads: number, left: number): number {
  // The cost of an item grows with about the square of the order's length.
  const vectors = (isQuick ? 192 : 64) * (256 / domain.orderBits) ** 2;
  if (threads === 0) return Math.ceil(vectors / 6);
  return 8 * Math.ceil(Math.min(vectors, Math.max(vectors, left / threads) / 16));
}

/** A function that copies items, and lists the copies. Items that share a message share its copy. */
export function copier(copies: Uint8Array[]): (item: Item) => Item {
  const byBuffer = new Map<object, Record<string, Uint8Array>>();
  const copy = (value: unknown): unknown => {
    if (!isBytes(value)) return value;
    const [buffer, range] = placeOf(value);
    const known = byBuffer.get(buffer) ?? {};
    byBuffer.set(buffer, known);
    known[range] ??= copies[copies.push(copyBytes(value)) - 1];
    return known[range];
  };
  return (item) =>
    Object.fromEntries(Object.entries(item).map(([name, value]) => [name, copy(value)]));
}

/** Answers a job's next request, unless it is no longer `wanted`. Returns whether the job is over. */
async function stepAsync(call: Call, job: Job, wanted: () => boolean): Promise<boolean> {
  const { core } = call.domain;
  const pool = core.pool();
  const answer =
    pool &&
    (await pool.answer((send) =>
      withFrame((frame) => {
        if (!wanted()) return;
        job.write(frame);
        send(frame.view(), call.table);
      }),
    ));
  if (answer) {
    try {
      return !wanted() || job.read(new Reader(answer));
    } finally {
      answer.fill(0);
    }
  }
  // There is no pool, or other Workers hold all of it.
  if (wanted()) {
    await core.ready();
    await pause();
  }
  return !wanted() || step(call, job);
}

/** Answers a whole job without blocking, or as much of it as is `wanted`. */
export async function finishAsync(call: Call, job: Job, wanted: () => boolean): Promise<void> {
  while (!(await stepAsync(call, job, wanted)));
}

/** Answers a batch without blocking. It has copied its inputs when it returns. */
export async function runEachAsync(
  call: Call,
  settings: object,
  items: readonly unknown[],
  signal: AbortSignal | undefined,
): Promise<unknown[]> {
  const results: unknown[] = [];
  const copies: Uint8Array[] = [];
  const jobs: Job[] = [];
  const workers: Promise<void>[] = [];
  // Jobs that start here or later are dropped. So the error that remains is the earliest item's.
  let cutoff = Infinity;
  let failure: unknown;
  let taken = 0;

  async function work(): Promise<void> {
    while (taken < jobs.length && jobs[taken].start < cutoff) {
      const job = jobs[taken++];
      try {
        await finishAsync(call, job, () => job.start < cutoff);
      } catch (error) {
        if (job.start < cutoff) [cutoff, failure] = [job.start, error];
      }
    }
  }

  let unwatch: (() => void) | undefined;
  try {
    if (signal?.aborted) throw signal.reason;
    const threads = call.domain.core.pool()?.threads ?? 0;
    cutJobs(call, settings, items, results, {
      size: (left) => jobSize(call, threads, left),
      longestCopied: LONGEST_UNSHARED,
      hold: copier(copies),
      copies,
      take(job) {
        // The pool works while the rest is copied.
        if (jobs.push(job) <= (threads || 1)) workers.push(work());
      },
    });
    await new Promise((resolve, reject) => {
      const abort = (): void => {
        cutoff = -1;
        reject(signal?.reason);
      };
      unwatch = signal && onAbort(signal, abort);
      Promise.all(workers).then(resolve, reject);
    });
    if (cutoff < Infinity) throw failure;
    return results;
  } catch (error) {
    cutoff = -1;
    wipeAll(results);
    throw error;
  } finally {
    unwatch?.();
    wipeAll(copies);
    wipeSettings(settings);
    for (const job of jobs) job.wipe?.();
  }
}
