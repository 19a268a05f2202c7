import { copyBytes } from '../bytes.js';
import { releaseFrame, takeFrame } from '../wire/frame.js';
import { CHUNK_ITEMS, wipeAll, writeChunk } from './batch.js';
import type { Call } from './call.js';
import { type Item, item } from './item.js';

/** A copy of neighbouring items, as a request holds them. */
export interface Page {
  /** The index of its first item. */
  readonly start: number;
  readonly bytes: Uint8Array;
  /** Where each item begins in `bytes`, and where the last one ends. */
  readonly offsets: readonly number[];
  /** The item that follows them, if its message is too long for a request. */
  readonly long: Item | undefined;
}

function copyItem({ secretKey, publicKey, signature, message }: Item): Item {
  const text = typeof message === 'string' ? message : copyBytes(message);
  return item(copyBytes(secretKey), copyBytes(publicKey), copyBytes(signature), text);
}

/**
 * Checks and copies a batch, so that the caller may change it. A page has room for a job of
 * `jobItems`, and is given to `keep` as soon as it is made.
 */
export function copyItems(
  call: Call<unknown>,
  items: readonly unknown[],
  count: number,
  jobItems: number,
  keep: (page: Page) => void,
): void {
  const pageItems = Math.max(CHUNK_ITEMS, jobItems);
  const frame = takeFrame();
  try {
    for (let start = 0; start < count; frame.clear()) {
      const offsets = [0];
      const next = writeChunk(
        frame,
        call,
        items,
        start,
        Math.min(count, start + pageItems),
        offsets,
      );
      const long = next && copyItem(next);
      keep({ start, bytes: frame.bytes.slice(0, frame.length), offsets, long });
      start += offsets.length - (long ? 0 : 1);
    }
  } finally {
    releaseFrame(frame);
  }
}

/** Wipes the copies. */
export function wipePages(pages: readonly Page[]): void {
  for (const { bytes, long } of pages) wipeAll([bytes, long?.secretKey, long?.message]);
}
