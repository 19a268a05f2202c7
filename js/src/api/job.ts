// A job is a run of items, or one item with a long message. It is answered by requests that each
// take a short time, whatever the items are. Whoever holds it decides when and where each is sent.
import { byteLength, copyBytes, EMPTY, isBytes, viewBytes, wipeAll } from '../bytes.js';
import { OUTCOME_NAMES, readOutcome } from '../derived/protocol.js';
import { type Frame, sendable, withFrame } from '../wire/frame.js';
import type { Reader } from '../wire/reader.js';
import { type Call, type Item, PIECE, Source } from './call.js';
import { beginRequest, send } from './request.js';
import type { Message } from './types.js';

/** Some of a call's work. */
export interface Job {
  /** The index of its first item. */
  readonly start: number;
  /** Writes its next request into an empty frame. Until that is answered, it writes the same again. */
  write(frame: Frame): void;
  /** Takes that request's answer, and returns whether its results are in. Throws an item's error. */
  read(answer: Reader): boolean;
  /** Wipes what it keeps between requests. */
  wipe?(): void;
}

/** Takes the record of the item at `index`. */
export type Deliver = (answer: Reader, index: number) => void;

/** Items in a row: each by itself, or several as a request holds them. */
export type Parts = (Item | Uint8Array)[];

/** The items from `start` up to `end`, in one request. */
export function runOfItems(
  { domain, operation }: Call,
  settings: object,
  parts: Parts,
  [start, end]: [number, number],
  deliver: Deliver,
): Job {
  return {
    start,
    write(frame) {
      beginRequest(frame, domain, operation, settings, {
        first: start,
        isLast: true,
        state: EMPTY,
      });
      for (const part of parts) {
        if (isBytes(part)) frame.append(part);
        else operation.writeItem(frame, part);
      }
    },
    read(answer) {
      for (let index = start; index < end; index++) deliver(answer, index);
      return true;
    },
  };
}

/** Gives the piece of a message that starts at `from`, and says whether it is the last. */
function piecesOf(message: Message | Source): (from: number) => [Message, isLast: boolean] {
  if (Source.is(message)) {
    return () => {
      const piece = message.next();
      return [piece, piece.length === 0];
    };
  }
  if (typeof message === 'string') {
    return (from) => {
      let to = from + (PIECE >> 2);
      // A surrogate pair stays in one piece.
      if (message.charCodeAt(to) >> 10 === 0xdc00 >> 10) to++;
      return [message.slice(from, to), to >= message.length];
    };
  }
  const length = byteLength(message);
  return (from) => [
    viewBytes(message, from, Math.min(PIECE, length - from)),
    from + PIECE >= length,
  ];
}

/**
 * The item at `start`, whose message goes piece by piece. The core keeps nothing of it: each request
 * carries the state that the last one gave.
 */
export function longItem(
  { domain, operation }: Call,
  settings: object,
  { message = '', ...rest }: Item,
  start: number,
  deliver: Deliver,
): Job {
  const pieceAt = piecesOf(message);
  // Every request has the same key, though another thread may write to the caller's.
  const copy = ([name, value]: [string, unknown]) => [
    name,
    copyBytes(sendable(value as Uint8Array)),
  ];
  const values: Record<string, Uint8Array> = Object.fromEntries(Object.entries(rest).map(copy));
  let state = EMPTY;
  let [from, to] = [0, 0];
  return {
    start,
    write(frame) {
      const [piece, isLast] = pieceAt(from);
      to = from + piece.length;
      beginRequest(frame, domain, operation, settings, { first: start, isLast, state });
      operation.writeItem(frame, { ...values, message: piece });
    },
    read(answer) {
      state.fill(0);
      if (['done', 'failed'].includes(OUTCOME_NAMES[answer.peek()])) {
        deliver(answer, start);
        return true;
      }
      from = readOutcome(answer) === 'again' ? 0 : to;
      state = answer.bytes();
      return false;
    },
    wipe: () => wipeAll([state, ...Object.values(values)]),
  };
}

/** Answers a job's next request on this thread, and returns whether it was the last. */
export function step({ domain, table }: Call, job: Job): boolean {
  return withFrame((frame) => {
    job.write(frame);
    return job.read(send(frame, domain, table));
  });
}

/** Answers a whole job on this thread. */
export function finish(call: Call, job: Job): void {
  try {
    while (!step(call, job));
  } finally {
    job.wipe?.();
  }
}
