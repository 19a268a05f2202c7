// Requests and their answers, as `core/protocol/src/lib.rs` lays them out.
import { EMPTY } from '../bytes.js';
import {
  type Failure,
  type Position,
  readFailure,
  readOutcome,
  writePosition,
} from '../derived/protocol.js';
import { fillRandom, notRandom } from '../random.js';
import { type Frame, withFrame } from '../wire/frame.js';
import type { Operation } from '../wire/operation.js';
import { Reader } from '../wire/reader.js';
import type { Domain, Endpoint } from './domain.js';
import { type Blame, errorOf } from './failure.js';

const WHOLE: Position = { first: 0, isLast: true, state: EMPTY };

/** Begins a request in an empty frame. Its items may follow. */
export function beginRequest<Settings>(
  frame: Frame,
  endpoint: Endpoint,
  operation: Operation<Settings, never, unknown>,
  settings: Settings,
  position: Position = WHOLE,
): void {
  endpoint.writeContext?.(frame);
  writePosition(frame, position);
  operation.write(frame, settings);
}

/** Sends a request on this thread. Its answer takes its place in the frame. */
export function send(frame: Frame, endpoint: Endpoint, table?: Uint8Array): Reader {
  const answer = endpoint.core.get().call(frame.buffer, frame.length, table);
  if (typeof answer !== 'number') frame.buffer = answer;
  frame.length = typeof answer === 'number' ? answer : answer.length;
  const reader = new Reader(frame.buffer);
  endpoint.readContext?.(reader);
  return reader;
}

/** The result in an answer's only record, or what `failed` makes of its failure. */
export function readResult<Result, Other>(
  reader: Reader,
  operation: Operation<never, never, Result>,
  failed: (failure: Failure) => Other,
): Result | Other {
  const outcome = readOutcome(reader);
  reader.enterRecord();
  return outcome === 'done' ? operation.read(reader) : failed(readFailure(reader));
}

/** The result of an operation that has no items, or what `failed` makes of its failure. */
export function attempt<Settings, Result, Other>(
  endpoint: Endpoint,
  operation: Operation<Settings, never, Result>,
  settings: Settings,
  failed: (failure: Failure) => Other,
): Result | Other {
  return withFrame((frame) => {
    beginRequest(frame, endpoint, operation, settings);
    return readResult(send(frame, endpoint), operation, failed);
  });
}

/** The same, where a failure is thrown. */
export function ask<Settings, Result>(
  endpoint: Endpoint,
  operation: Operation<Settings, never, Result>,
  settings: Settings,
  blame?: Blame,
): Result {
  return attempt(endpoint, operation, settings, (failure) => {
    throw errorOf(failure, endpoint, blame);
  });
}

/** Candidates in one draw. Where n is just above a power of two, half of them are out of range. */
const CANDIDATES = 4;

/** Draws before the generator is taken for broken, which chance brings about once in 2^128. */
const DRAWS = 32;

/** Room for the candidates of any curve. It holds zeros between calls. */
const drawn = /* @__PURE__ */ new Uint8Array(CANDIDATES * 80);

/** {@link ask} for an operation that takes random candidates for a scalar, until one serves. */
export function askWithCandidates<Settings, Result>(
  domain: Domain,
  operation: Operation<Settings, never, Result>,
  settings: (candidates: Uint8Array) => Settings,
  blame?: Blame,
): Result {
  const candidates = drawn.subarray(0, CANDIDATES * Math.ceil(domain.orderBits / 8));
  const failed = (failure: Failure): undefined => {
    if (failure.reason !== 'no-candidate') throw errorOf(failure, domain, blame);
  };
  try {
    for (let draw = 0; draw < DRAWS; draw++) {
      fillRandom(candidates);
      const result = attempt(domain, operation, settings(candidates), failed);
      if (result !== undefined) return result;
    }
    throw notRandom();
  } finally {
    candidates.fill(0);
  }
}
