// A job is a run of items, or one item with a long message. It is answered by requests that each
// take a short time, whatever the items are. Whoever holds it decides when and where each is sent.
import { byteLength, copyBytes, EMPTY, isBytes, viewBytes } from '../bytes.js';
import { OUTCOME_AGAIN, OUTCOME_MORE } from '../derived/protocol.js';
import { type Frame, RECORD_HEAD, recordEnd, withFrame } from '../wire/frame.js';
import { type Call, type Item, readBytes, wipeAll } from './call.js';
import { PIECE, readRecord, sendable, writeHead, writeItem } from './request.js';

/** Some of a call's work. */
export interface Job {
  /** The index of its first item. */
  readonly start: number;
  /** Writes its next request into an empty frame. */
  write(frame: Frame): void;
  /** Takes that request's answer, and returns whether its results are in. Throws an item's error. */
  read(answer: Uint8Array): boolean;
  /** Wipes what it keeps between requests. */
  wipe?(): void;
}

/** Items in a row: each by itself, or several as a request holds them. */
export type Parts = (Item | Uint8Array)[];

/** The items from `start` up to `end`, in one request. */
export function runOfItems<Result>(
  call: Call<Result>,
  results: Result[],
  parts: Parts,
  start: number,
  end: number,
): Job {
  return {
    start,
    write(frame) {
      writeHead(frame, call, start);
      for (const part of parts) {
        if (isBytes(part)) frame.append(part);
        else writeItem(frame, call, part);
      }
    },
    read(answer) {
      for (let index = start, at = 0; index < end; index++, at = recordEnd(answer, at)) {
        results[index] = readRecord(call, answer, at, index);
      }
      return true;
    },
  };
}

/**
 * The item at `start`, whose message goes piece by piece. The core keeps nothing of it: each request
 * carries the state that the last one gave.
 */
export function longItem<Result>(
  call: Call<Result>,
  results: Result[],
  item: Item,
  start: number,
): Job {
  const message = item[item.length - 1];
  const isText = typeof message === 'string';
  const length = isText ? message.length : byteLength(message);
  // Every request has the same key, though another thread may write to the caller's.
  const values = (item.slice(0, -1) as Uint8Array[]).map((value) => copyBytes(sendable(value)));
  let state = EMPTY;
  let at = 0;
  return {
    start,
    write(frame) {
      const from = at;
      at = Math.min(from + (isText ? PIECE >> 2 : PIECE), length);
      // A surrogate pair stays in one piece.
      if (isText && message.charCodeAt(at) >> 10 === 0xdc00 >> 10) at++;
      const piece = isText ? message.slice(from, at) : viewBytes(message, from, at - from);
      writeHead(frame, call, start, at === length, state);
      writeItem(frame, call, [...values, piece]);
      state.fill(0);
    },
    read(answer) {
      if (answer[0] === OUTCOME_AGAIN) at = 0;
      else if (answer[0] !== OUTCOME_MORE) {
        results[start] = readRecord(call, answer, 0, start, item);
        return true;
      }
      state = readBytes(answer, RECORD_HEAD, recordEnd(answer, 0));
      return false;
    },
    wipe: () => wipeAll([state, ...values]),
  };
}

/** Answers a job's next request on this thread, and returns whether it was the last. */
export function step({ port, table }: Call<unknown>, job: Job): boolean {
  return withFrame((frame) => {
    job.write(frame);
    return job.read(frame.send(port.core.get(), table));
  });
}

/** Answers a whole job on this thread. */
export function finish(call: Call<unknown>, job: Job): void {
  try {
    while (!step(call, job));
  } finally {
    job.wipe?.();
  }
}
