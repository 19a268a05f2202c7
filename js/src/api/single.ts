// Calls on single values.
import * as wire from '../derived/protocol.js';
import { fillRandom, notRandom } from '../random.js';
import { RECORD_HEAD, releaseFrame, takeFrame } from '../wire/frame.js';
import { type Call, type Method, wipeAll } from './call.js';
import type { Port } from './domain.js';
import { finish, longItem } from './job.js';
import { messageRoom, PIECE, readRecord, writeHead, writeItem } from './request.js';

/** Candidates in one draw. Where n is just above a power of two, half of them are out of range. */
const CANDIDATES = 4;

/** Draws before the generator is taken for broken, which chance brings about once in 2^128. */
const DRAWS = 32;

/** Answers a single call with these arguments, and wipes what it copied. */
export function run<Result, P extends Port>(
  call: Call<Result, P>,
  a?: unknown,
  b?: unknown,
  c?: unknown,
): Result {
  const frame = takeFrame();
  try {
    // No foreign code runs between the check and the copy.
    const item = call.method.check(call, a, b, c);
    if (messageRoom(call, item) > PIECE) {
      const results: Result[] = [];
      finish(call, longItem(call, results, item, 0));
      return results[0];
    }
    writeHead(frame, call);
    writeItem(frame, call, item);
    return readRecord(call, frame.send(call.port.core.get(), call.table), 0, 0, item);
  } finally {
    releaseFrame(frame);
    wipeAll(call.settings);
  }
}

/** A method with no arguments. */
export function command<Result>(operation: number, read: Method<Result>['read']): Method<Result> {
  return { operation, check: () => [], read };
}

/** Answers a call whose item ends with random candidates for a scalar, and draws again if none serves. */
export function runOnCandidates<Result, P extends Port>(
  call: Call<Result, P>,
  a?: unknown,
  b?: unknown,
): Result {
  const item = call.method.check(call, a, b, undefined);
  const frame = takeFrame();
  try {
    for (let draw = 0; draw < DRAWS; draw++, frame.clear()) {
      writeHead(frame, call);
      writeItem(frame, call, item);
      fillRandom(frame.blankField(CANDIDATES * Math.ceil(call.port.orderBits / 8)));
      const answer = frame.send(call.port.core.get());
      const isOut =
        answer[0] === wire.OUTCOME_FAILED && answer[RECORD_HEAD] === wire.FAULT_SECRET_KEY;
      if (!isOut) return readRecord(call, answer, 0, 0, item);
    }
    throw notRandom();
  } finally {
    releaseFrame(frame);
  }
}
