// Checks a batch and cuts it into jobs.
import { copyBytes, isArray, wipeAll, wrongType } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { withFrame } from '../wire/frame.js';
import { type Call, type Item, messageRoom, PIECE, readRecord, wipeSettings } from './call.js';
import { atIndex } from './failure.js';
import { type Deliver, finish, type Job, longItem, type Parts, runOfItems } from './job.js';

const MOST_ITEMS = 1_000_000;

/** The items in a job of a synchronous batch: enough to share an inversion well, in whole vectors. */
const JOB_ITEMS = 256;

/** The length of a list. Throws if it is no array or too long, before any item is read. */
export function countItems(items: unknown, name: string, wanted: string): number {
  if (!isArray(items)) throw wrongType(name, wanted, items);
  const count = items.length;
  if (count <= MOST_ITEMS) return count;
  const message = `${name} may have at most ${MOST_ITEMS} elements, but has ${count}`;
  throw new CurvecraftError('LIMIT_EXCEEDED', message);
}

/** Checks the item at `index`, reading each of its elements once. */
function checkItem(call: Call, settings: object, items: readonly unknown[], index: number): Item {
  const { parameters } = call;
  const list = items[index];
  try {
    if (isArray(list) && list.length === parameters.length) {
      return call.item(settings, list[0], list[1], parameters.length > 2 ? list[2] : undefined);
    }
    const size = isArray(list) ? ` of length ${list.length}` : '';
    throw wrongType('it', `the array [${parameters.join(', ')}]`, list, size);
  } catch (error) {
    throw atIndex(error, index);
  }
}

/** How a batch is cut, and what becomes of its jobs. */
export interface Cutter {
  /** The most items in the next job, when this many are left. */
  size(left: number): number;
  /** A message of up to this many bytes is copied into its job. */
  readonly longestCopied: number;
  /** What a job keeps of an item with a longer one. */
  hold(item: Item): Item;
  /** Where each copy is listed, to be wiped. */
  readonly copies: Uint8Array[];
  /** Gets each job as soon as it is cut. */
  take(job: Job): void;
}

/** Checks every item, and cuts jobs that fill `results`. None has messages of over two pieces. */
export function cutJobs(
  call: Call,
  settings: object,
  items: readonly unknown[],
  results: unknown[],
  cutter: Cutter,
): void {
  const count = countItems(items, 'items', 'an array of argument lists');
  results.length = count;
  const deliver: Deliver = (answer, index) => {
    try {
      results[index] = readRecord(call, answer);
    } catch (error) {
      throw atIndex(error, index);
    }
  };
  withFrame((frame) => {
    for (let start = 0, end = 0; start < count; start = end) {
      const parts: Parts = [];
      const seal = (): void => {
        if (frame.length === 0) return;
        const copy = copyBytes(frame.view());
        parts.push(copy);
        cutter.copies.push(copy);
        frame.clear();
      };
      const limit = Math.min(count, start + cutter.size(count - start));
      let long: Item | undefined;
      for (let bytes = 0; end < limit && bytes < PIECE; end++) {
        const item = checkItem(call, settings, items, end);
        const room = messageRoom(item);
        if (room > PIECE) {
          long = cutter.hold(item);
          break;
        }
        bytes += room;
        if (room <= cutter.longestCopied) call.operation.writeItem(frame, item);
        else {
          seal();
          parts.push(cutter.hold(item));
        }
      }
      seal();
      if (end > start) cutter.take(runOfItems(call, settings, parts, [start, end], deliver));
      if (long) cutter.take(longItem(call, settings, long, end++, deliver));
    }
  });
}

/** Answers a batch on this thread, and wipes what it copied. */
export function runEach(call: Call, settings: object, items: readonly unknown[]): unknown[] {
  const results: unknown[] = [];
  const copies: Uint8Array[] = [];
  const take = (job: Job): void => {
    finish(call, job);
    wipeAll(copies.splice(0));
  };
  try {
    const size = (): number => JOB_ITEMS;
    cutJobs(call, settings, items, results, {
      size,
      longestCopied: PIECE,
      hold: (item) => item,
      copies,
      take,
    });
    return results;
  } catch (error) {
    wipeAll(results);
    throw error;
  } finally {
    wipeAll(copies);
    wipeSettings(settings);
  }
}
