import type { Bytes } from '../bytes.js';

/** Makes a zeroed array that is wiped when the call ends. What outlives the call must be a copy. */
export type Scratch = (length: number) => Bytes;

/** Runs `work`, and then wipes every array that it made, even if it throws. */
export function withScratch<Result>(work: (scratch: Scratch) => Result): Result {
  const made: Bytes[] = [];
  try {
    return work((length) => {
      const bytes = new Uint8Array(length);
      made.push(bytes);
      return bytes;
    });
  } finally {
    for (const bytes of made) bytes.fill(0);
  }
}
