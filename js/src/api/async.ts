import type { Core } from '../backend/core.js';
import { wrongType } from '../bytes.js';
import { releaseFrame, takeFrame } from '../wire/frame.js';
import { SIGN } from '../wire/protocol.js';
import { atIndex, countItems, readResults, wipeAll } from './batch.js';
import type { Call } from './call.js';
import type { Port } from './domain.js';
import type { Item } from './item.js';
import { copyItems, type Page, wipePages } from './pages.js';
import { stream, writeHead } from './request.js';
import { wipeSettings } from './settings.js';
import { inTurn, pause } from './turns.js';

/** Pieces of a long message that are hashed between two turns of the event loop. */
const PIECES_AT_ONCE = 16;

/** A batch under way. */
interface Work<Result> {
  readonly call: Call<Result>;
  readonly results: Result[];
  /** Set by an abort. No job starts after it. */
  stopped: boolean;
}

/** A short part of a batch, which begins at the item `index`. */
interface Job {
  readonly index: number;
  run(): Promise<void>;
}

/** The option `signal`. One from another realm or from a polyfill is as good. */
export function expectSignal(value: unknown): AbortSignal | undefined {
  const signal = value as AbortSignal | undefined;
  if (signal === undefined) return signal;
  if (typeof signal?.aborted === 'boolean' && typeof signal.addEventListener === 'function') {
    return signal;
  }
  throw wrongType('signal', 'an AbortSignal', value);
}

/** Answers the items of a page from `from` up to `to`, on the thread pool if `pooled`. */
async function runItems<Result>(
  work: Work<Result>,
  core: Core,
  pooled: boolean,
  { start, bytes, offsets }: Page,
  from: number,
  to: number,
): Promise<void> {
  const frame = takeFrame();
  let pending: Promise<Uint8Array>;
  try {
    writeHead(frame, work.call);
    frame.append(bytes.subarray(offsets[from], offsets[to]));
    if (!pooled || !core.callAsync) {
      frame.send(core);
      return readResults(work.call, frame.bytes, work.results, start + from, start + to);
    }
    pending = core.callAsync(frame.bytes.subarray(0, frame.length));
  } finally {
    releaseFrame(frame);
  }
  const answer = await pending;
  try {
    readResults(work.call, answer, work.results, start + from, start + to);
  } finally {
    answer.fill(0);
  }
}

async function runLong<Result>(work: Work<Result>, item: Item, index: number): Promise<void> {
  const steps = stream(work.call, item);
  try {
    for (let pieces = 1; !work.stopped; pieces++) {
      const step = steps.next();
      if (step.done) {
        work.results[index] = step.value;
        return;
      }
      if (pieces % PIECES_AT_ONCE === 0) await pause();
    }
  } catch (error) {
    throw atIndex(error, index);
  } finally {
    steps.return(undefined as Result);
  }
}

/**
 * The most items in a job on the pool, in whole vectors of eight. It takes about 5 ms in the lanes:
 * shorter jobs run out while this thread collects garbage. The cost of an item grows with about the
 * square of the order's length.
 */
function longestJob({ domain, method }: Call<unknown>): number {
  return 8 * Math.ceil((method.operation === SIGN ? 192 : 64) * (256 / domain.orderBits) ** 2);
}

/** The items in the next job. Jobs shrink towards the end, so that the threads finish together. */
function jobSize(longest: number, threads: number, left: number): number {
  if (threads === 0) return Math.ceil(longest / 48);
  return Math.min(longest, 8 * Math.ceil(Math.max(longest / 16, left / threads / 2) / 8));
}

function* cutJobs<Result>(
  work: Work<Result>,
  core: Core,
  threads: number,
  pages: readonly Page[],
): Generator<Job> {
  const longest = longestJob(work.call);
  for (const page of pages) {
    const { start, long } = page;
    const length = page.offsets.length - 1;
    for (let to = 0; to < length; ) {
      const from = to;
      const size = jobSize(longest, threads, work.results.length - start - from);
      const end = Math.min(from + size, length);
      yield { index: start + from, run: () => runItems(work, core, threads > 0, page, from, end) };
      to = end;
    }
    if (long) yield { index: start + length, run: () => runLong(work, long, start + length) };
  }
}

/** One thread of the pool stays free for file and DNS calls. With none left, this thread works. */
const threadsOf = (core: Core): number => (core.callAsync ? (core.poolSize ?? 4) - 1 : 0);

/** The cores that are known to be loaded and to have threads. */
const pooled = /* @__PURE__ */ new WeakMap<Port, Core>();

/**
 * Runs every job, and throws the error of the earliest that failed. Each thread's first job starts
 * at once on a pooled core; `pages` may grow until the caller yields.
 */
async function runJobs<Result>(work: Work<Result>, pages: readonly Page[]): Promise<void> {
  const { port } = work.call;
  const core = pooled.get(port) ?? (await port.core.ready());
  const threads = threadsOf(core);
  if (threads > 0) pooled.set(port, core);
  const jobs = cutJobs(work, core, threads, pages);
  let failure: { index: number; error: unknown } | undefined;

  const drain = async (): Promise<void> => {
    for (const { index, run } of jobs) {
      const attempt = async (): Promise<void> => {
        if (threads === 0) await pause();
        if (!work.stopped && index < (failure?.index ?? Infinity)) await run();
      };
      try {
        await inTurn(threads || 1, attempt);
      } catch (error) {
        if (index < (failure?.index ?? Infinity)) failure = { index, error };
      }
      // Leaving the loop ends `jobs` for the other drains too.
      if (work.stopped || failure) break;
    }
  };
  await Promise.all(Array.from({ length: threads || 1 }, drain));
  if (failure) throw failure.error;
}

/** Answers a batch without blocking. It has copied its inputs when it returns. */
export async function runEachAsync<Result>(
  call: Call<Result>,
  items: readonly unknown[],
  signal: AbortSignal | undefined,
): Promise<Result[]> {
  const pages: Page[] = [];
  let onAbort = (): void => {};
  try {
    const count = countItems(items);
    const work: Work<Result> = { call, results: new Array(count), stopped: false };
    return await new Promise((resolve, reject) => {
      const stop = (reason: unknown): void => {
        work.stopped = true;
        wipeAll(work.results);
        reject(reason);
      };
      let started = false;
      const start = (): void => {
        if (started || work.stopped) return;
        started = true;
        // Jobs that were running at a stop end later, and their results are wiped then.
        runJobs(work, pages).then(() => {
          signal?.removeEventListener('abort', onAbort);
          if (work.stopped) wipeAll(work.results);
          else resolve(work.results);
        }, stop);
      };
      onAbort = () => stop(signal?.reason);
      if (signal?.aborted) return onAbort();
      signal?.addEventListener('abort', onAbort);
      const core = pooled.get(call.port);
      try {
        copyItems(call, items, count, longestJob(call), (page) => {
          // Once each thread has a page, the pool works while the rest is copied.
          if (pages.push(page) === (core && threadsOf(core))) start();
        });
        start();
      } catch (error) {
        stop(error);
      }
    });
  } finally {
    signal?.removeEventListener('abort', onAbort);
    wipePages(pages);
    wipeSettings(call.settings);
  }
}
