import type { Port } from '../api/domain.js';
import type { Core, LazyCore } from '../backend/core.js';
import { lazyCore } from '../backend/load.js';
import { CurvecraftError } from '../errors.js';
import { wasm } from '../generated/lab.js';
import { fillSeed } from '../random.js';
import { releaseFrame, takeFrame } from '../wire/frame.js';
import { KEY_FORM, KEY_OFF_CURVE, OK } from '../wire/protocol.js';
import { encodeMethod } from './method.js';
import { CUSTOM, OPERATIONS, type Operation, Reader } from './protocol.js';
import { COUNTS_LENGTH, type Session } from './session.js';
import { flawError } from './subject.js';
import type { Method } from './types.js';

const core: LazyCore = /* @__PURE__ */ lazyCore('lab', wasm);

const SEED_LENGTH = 32;
const SESSION_LENGTH = 8;

/**
 * Compiles the lab's module without blocking, which first use otherwise does synchronously. Await
 * it before `defineCurve` where an engine refuses to compile synchronously.
 */
export async function ready(): Promise<void> {
  await core.ready();
}

/** Where a lab curve, and the points converted from its own, look for a session to count in. */
export interface Counter {
  session?: Session | undefined;
}

/** The way to the core for one curve and one method. */
export class Link {
  readonly method: Method;
  readonly counter: Counter;
  /** The head of a request for a scheme, whose last byte is the operation. */
  readonly #header: Uint8Array;

  /** `key` is the curve's bytes in requests. */
  constructor(key: readonly number[], method: Method, counter: Counter = {}) {
    this.method = method;
    this.counter = counter;
    const described = [...key, ...encodeMethod(method)];
    this.#header = new Uint8Array(SEED_LENGTH + described.length + SESSION_LENGTH + 1);
    this.#header.set(described, SEED_LENGTH);
  }

  /** The way for the schemes. */
  get port(): Port {
    const wrap = (inner: Core): Core => ({
      name: inner.name,
      fallbackReason: inner.fallbackReason,
      call: (frame, length) => this.#call(frame, length),
    });
    return {
      header: this.#header,
      core: { get: () => wrap(core.get()), ready: async () => wrap(await core.ready()) },
    };
  }

  /** {@link Core.call}, with the seed and the session filled in and the counts taken off. */
  #call(frame: Uint8Array, length: number): number | Uint8Array {
    const { session } = this.counter;
    if (this.method.randomize) fillSeed(frame.subarray(0, SEED_LENGTH));
    if (!session) return core.get().call(frame, length);

    frame.set(session.name, this.#header.length - 1 - SESSION_LENGTH);
    const answer = core.get().call(frame, length);
    const bytes = typeof answer === 'number' ? frame.subarray(0, answer) : answer;
    const end = bytes.length - COUNTS_LENGTH;
    session.add(bytes.subarray(end));
    bytes.fill(0, end);
    return typeof answer === 'number' ? end : answer.subarray(0, end);
  }

  /** Carries out an operation on points, and gives `read` the answer after its status. */
  ask<T>(
    operation: Operation,
    operands: readonly ArrayLike<number>[],
    read: (answer: Reader) => T,
  ): T {
    const frame = takeFrame();
    try {
      const length = operands.reduce((sum, part) => sum + part.length, this.#header.length);
      // Only a sum of hundreds of points outgrows the frame.
      const bytes = length > frame.bytes.length ? new Uint8Array(length) : frame.bytes;
      frame.length = length;
      let at = 0;
      for (const part of [this.#header, ...operands]) {
        bytes.set(part, at);
        at += part.length;
      }
      bytes[this.#header.length - 1] = OPERATIONS.indexOf(operation);

      const answer = this.#call(bytes, length);
      if (typeof answer === 'number') frame.length = answer;
      const reader = new Reader(typeof answer === 'number' ? bytes.subarray(0, answer) : answer);
      const status = reader.byte();
      if (status !== OK) throw refusal(status);
      return read(reader);
    } finally {
      releaseFrame(frame);
    }
  }
}

function refusal(status: number): CurvecraftError {
  if (status >= CUSTOM) return flawError(status - CUSTOM);
  if (status < KEY_FORM || status > KEY_OFF_CURVE) {
    const message = `the lab's core refused a request (status ${status}): it may come from another build`;
    return new CurvecraftError('BACKEND_UNAVAILABLE', message);
  }
  const reasons = [
    'their prefix or their length is wrong',
    'their hybrid prefix is at odds with their y',
    'a coordinate is not reduced, so it is outside the field',
    'the point is not on the curve',
  ];
  return new CurvecraftError(
    'INVALID_PUBLIC_KEY',
    `the bytes are no point: ${reasons[status - KEY_FORM]}`,
  );
}
