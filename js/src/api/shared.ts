// Single `Async` calls, which share batches with those that wait at the same time.
//
// A call writes its item into a batch that has the same settings. The batch takes others until it is
// sent, which is once it is full or the event loop has turned, and a thread is free.
import { pause, sharesAcrossTasks } from '../backend/host.js';
import { isBytes, wipeAll } from '../bytes.js';
import { Frame } from '../wire/frame.js';
import type { Reader } from '../wire/reader.js';
import { onAbort } from './abort.js';
import { copier, finishAsync, jobSize } from './async.js';
import { type Call, type Item, messageRoom, PIECE, readRecord, wipeSettings } from './call.js';
import { type Job, longItem } from './job.js';
import { beginRequest } from './request.js';

/** The items of a batch on the pool: whole vectors, and few enough that a burst keeps two threads busy. */
const POOL_ITEMS = 32;

/** The batches of one call that take items at once. Each has other settings. */
const MOST_OPEN = 8;

/** A call that waits for its result. */
class Waiter {
  isWaiting = true;
  /** Stops watching its signal. */
  unwatch: (() => void) | undefined;

  constructor(
    readonly item: Item,
    readonly resolve: (result: unknown) => void,
    readonly reject: (error: unknown) => void,
    /** Where its item lies in the batch. */
    readonly start = 0,
    readonly end = 0,
  ) {}

  /** Takes the next record. */
  deliver(call: Call, answer: Reader): void {
    try {
      const result = readRecord(call, answer, this.item);
      if (this.isWaiting) this.resolve(result);
      else wipeAll([result]);
    } catch (error) {
      this.reject(error);
    }
    this.isWaiting = false;
    this.unwatch?.();
  }

  fail(error: unknown): void {
    this.isWaiting = false;
    this.reject(error);
    this.unwatch?.();
  }
}

/** Whether two calls' settings give the same results. Any hedge is as good as any other. */
function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object') return a === b;
  if (isBytes(a) && isBytes(b)) {
    return a.length === b.length && a.reduce((any, byte, i) => any | (byte ^ b[i]), 0) === 0;
  }
  const [ours, theirs] = [a, b] as Record<string, unknown>[];
  if (ours.source === 'hedged') return theirs.source === 'hedged';
  for (const name in ours) if (!isSame(ours[name], theirs[name])) return false;
  return true;
}

class Batch implements Job {
  readonly start = 0;
  readonly #items = new Frame(4096);
  readonly #waiters: Waiter[] = [];
  /** Those whose items are in the request. */
  #sent: Waiter[] = [];
  #isStarted = false;
  isOpen = true;

  constructor(
    readonly call: Call,
    readonly settings: object,
    readonly capacity: number,
    readonly onClose: () => void,
  ) {}

  add(
    item: Item,
    resolve: Waiter['resolve'],
    reject: Waiter['reject'],
    signal?: AbortSignal,
  ): void {
    const items = this.#items;
    const start = items.length;
    this.call.operation.writeItem(items, item);
    const waiter = new Waiter(item, resolve, reject, start, items.length);
    const count = this.#waiters.push(waiter);
    waiter.unwatch =
      signal &&
      onAbort(signal, () => {
        items.buffer.fill(0, start, waiter.end);
        waiter.fail(signal.reason);
      });
    if (count === this.capacity || items.length >= PIECE) {
      this.close();
      this.#run();
    } else if (count === 1) {
      // Without a pool, the job waits for a turn by itself.
      if (this.call.domain.core.pool()) pause().then(() => this.#run());
      else this.#run();
    }
  }

  close(): void {
    if (this.isOpen) this.onClose();
    this.isOpen = false;
  }

  async #run(): Promise<void> {
    if (this.#isStarted) return;
    this.#isStarted = true;
    const wanted = (): boolean => {
      const isWanted = this.#waiters.some(({ isWaiting }) => isWaiting);
      // It is about to be dropped, so no call may join it.
      if (!isWanted) this.close();
      return isWanted;
    };
    try {
      await finishAsync(this.call, this, wanted);
    } catch (error) {
      for (const waiter of this.#waiters) waiter.fail(error);
    } finally {
      this.close();
      this.#items.clear();
      wipeSettings(this.settings);
    }
  }

  write(frame: Frame): void {
    this.close();
    beginRequest(frame, this.call.domain, this.call.operation, this.settings);
    this.#sent = this.#waiters.filter(({ isWaiting }) => isWaiting);
    const { buffer } = this.#items;
    for (const { start, end } of this.#sent) frame.append(buffer.subarray(start, end));
  }

  read(answer: Reader): boolean {
    for (const waiter of this.#sent) waiter.deliver(this.call, answer);
    return true;
  }
}

/** Answers an item whose message goes in pieces, and so shares no request. */
async function runAlone(
  call: Call,
  settings: object,
  waiter: Waiter,
  signal?: AbortSignal,
): Promise<void> {
  const copies: Uint8Array[] = [];
  let job: Job | undefined;
  try {
    job = longItem(call, settings, copier(copies)(waiter.item), 0, (answer) =>
      waiter.deliver(call, answer),
    );
    waiter.unwatch = signal && onAbort(signal, () => waiter.fail(signal.reason));
    await finishAsync(call, job, () => waiter.isWaiting);
  } catch (error) {
    waiter.fail(error);
  } finally {
    job?.wipe?.();
    wipeAll(copies);
    wipeSettings(settings);
  }
}

/** Gives a checked item to a batch, which then owns the settings, and settles it. */
export type Submit = (
  settings: object,
  item: Item,
  resolve: (result: unknown) => void,
  reject: (error: unknown) => void,
  signal?: AbortSignal,
) => void;

/** The way into the shared batches of `call`. An item is copied when that returns. */
export function sharedBatches(call: Call): Submit {
  const open = new Set<Batch>();

  function batchFor(settings: object): Batch {
    for (const batch of open) {
      if (!isSame(batch.settings, settings)) continue;
      wipeSettings(settings);
      return batch;
    }
    if (open.size === MOST_OPEN) open.values().next().value?.close();
    const capacity = call.domain.core.pool() ? POOL_ITEMS : jobSize(call, 0, 0);
    const batch: Batch = new Batch(call, settings, capacity, () => open.delete(batch));
    open.add(batch);
    if (!sharesAcrossTasks) Promise.resolve().then(() => batch.close());
    return batch;
  }

  return (settings, item, resolve, reject, signal) => {
    if (messageRoom(item) > PIECE)
      runAlone(call, settings, new Waiter(item, resolve, reject), signal);
    else batchFor(settings).add(item, resolve, reject, signal);
  };
}
