import { isBytes, wrongType } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { type Frame, releaseFrame, takeFrame } from '../wire/frame.js';
import type { Call } from './call.js';
import { faultError } from './faults.js';
import { type Item, item } from './item.js';
import { streamAtOnce, writeHead, writeItem } from './request.js';
import { wipeSettings } from './settings.js';

const MOST_ITEMS = 1_000_000;

/** The items of one request: enough to share an inversion well, and a multiple of the lanes. */
export const CHUNK_ITEMS = 256;

/** A request this long takes no further item. With its head and its last item it fits a frame. */
const CHUNK_BYTES = 192 * 1024;

/** The length of a batch. Throws if it is no array or too long, before any item is read. */
export function countItems(items: unknown): number {
  if (!Array.isArray(items)) throw wrongType('items', 'an array of argument lists', items);
  const count = items.length;
  if (count <= MOST_ITEMS) return count;
  const message = `a batch may have at most ${MOST_ITEMS} items, but has ${count}`;
  throw new CurvecraftError('LIMIT_EXCEEDED', message);
}

/** The same error, but naming the item that caused it. */
export function atIndex(error: unknown, index: number): unknown {
  if (!(error instanceof CurvecraftError) || !error.code.startsWith('INVALID')) return error;
  return new CurvecraftError(error.code, `item at index ${index}: ${error.message}`);
}

/** Checks the item at `index`, reading each of its elements once. */
function checkItem(call: Call<unknown>, items: readonly unknown[], index: number): Item {
  const { parameters, check } = call.method;
  const list = items[index];
  try {
    if (Array.isArray(list) && list.length === parameters.length) {
      return check(call, list[0], list[1], parameters.length > 2 ? list[2] : undefined);
    }
    const size = Array.isArray(list) ? ` of length ${list.length}` : '';
    throw wrongType('it', `the array [${parameters.join(', ')}]`, list, size);
  } catch (error) {
    throw atIndex(error, index);
  }
}

/**
 * Checks and appends the items from `start` on, up to `limit` at most, and adds to `ends` where each
 * ends in the frame. Returns the item that it stopped at, if that one's message is too long.
 */
export function writeChunk(
  frame: Frame,
  call: Call<unknown>,
  items: readonly unknown[],
  start: number,
  limit: number,
  ends: number[],
): Item | undefined {
  for (let index = start; index < limit && frame.length < CHUNK_BYTES; index++) {
    const next = checkItem(call, items, index);
    if (!writeItem(frame, next)) return next;
    ends.push(frame.length);
  }
  return undefined;
}

/** Reads the records of the items from `start` up to `end` into `results`. */
export function readResults<Result>(
  { domain, method, settings }: Call<Result>,
  answer: Uint8Array,
  results: Result[],
  start: number,
  end: number,
): void {
  for (let index = start, at = 0; index < end; index++, at += 2 + answer[at + 1]) {
    const status = answer[at];
    if (status > method.tolerated) {
      throw atIndex(faultError(status, domain, settings, item()), index);
    }
    results[index] = method.read(answer, at);
  }
}

/** Wipes those of `values` that are bytes, such as the shared secrets of a batch that failed. */
export function wipeAll(values: readonly unknown[]): void {
  for (const value of values) if (isBytes(value)) value.fill(0);
}

/** Answers a batch, in one request for each chunk, and wipes what it copied. */
export function runEach<Result>(call: Call<Result>, items: readonly unknown[]): Result[] {
  const results: Result[] = [];
  const frame = takeFrame();
  try {
    const count = countItems(items);
    while (results.length < count) {
      const start = results.length;
      const ends: number[] = [];
      writeHead(frame, call);
      const limit = Math.min(count, start + CHUNK_ITEMS);
      const long = writeChunk(frame, call, items, start, limit, ends);
      const end = start + ends.length;
      if (end > start) {
        frame.send(call.port.core.get());
        readResults(call, frame.bytes, results, start, end);
      }
      frame.clear();
      try {
        if (long) results.push(streamAtOnce(call, long));
      } catch (error) {
        throw atIndex(error, end);
      }
    }
    return results;
  } catch (error) {
    wipeAll(results);
    throw error;
  } finally {
    releaseFrame(frame);
    wipeSettings(call.settings);
  }
}
