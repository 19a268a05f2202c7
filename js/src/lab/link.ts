import { faultCode, faultError } from '../api/faults.js';
import type { Core, LazyCore } from '../backend/core.js';
import { lazyCore } from '../backend/load.js';
import * as wire from '../derived/protocol.js';
import type { CurvecraftError } from '../errors.js';
import { wasm } from '../generated/lab.js';
import { drawSeed } from '../random.js';
import { RECORD_HEAD, recordEnd, withFrame } from '../wire/frame.js';
import { flawError } from './flaws.js';
import { encodeMethod } from './method.js';
import { encodeNumber, type Operation, Reader } from './protocol.js';
import { COUNTS_LENGTH, type Session } from './session.js';
import type { Method } from './types.js';

const core: LazyCore = /* @__PURE__ */ lazyCore(wire.SERVICE_LAB, wasm);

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
  readonly header: Uint8Array;

  /** `key` is the curve's bytes in requests. */
  constructor(key: readonly number[], method: Method, counter: Counter = {}) {
    this.method = method;
    this.counter = counter;
    const described = [...key, ...encodeMethod(method)];
    this.header = new Uint8Array(SEED_LENGTH + described.length + SESSION_LENGTH + 1);
    this.header.set(described, SEED_LENGTH);
  }

  /** The lab's core, as the schemes use it. */
  get core(): LazyCore {
    const wrap = (inner: Core): Core => ({
      name: inner.name,
      fallbackReason: inner.fallbackReason,
      call: (frame, length) => this.#call(frame, length),
    });
    return {
      get: () => wrap(core.get()),
      ready: async () => wrap(await core.ready()),
      pool: () => undefined,
    };
  }

  /** {@link Core.call}, with the seed and the session filled in and the counts taken off. */
  #call(frame: Uint8Array, length: number): number | Uint8Array {
    const { session } = this.counter;
    if (this.method.randomize) frame.set(drawSeed());
    if (!session) return core.get().call(frame, length);

    frame.set(session.name, this.header.length - 1 - SESSION_LENGTH);
    const answer = core.get().call(frame, length);
    const bytes = typeof answer === 'number' ? frame.subarray(0, answer) : answer;
    const end = bytes.length - COUNTS_LENGTH;
    session.add(bytes.subarray(end));
    bytes.fill(0, end);
    return typeof answer === 'number' ? end : answer.subarray(0, end);
  }

  /** The head of a request for a scheme that is to sign with this nonce. */
  headerWithNonce(nonce: bigint): Uint8Array {
    const head = this.header.subarray(0, -1);
    return Uint8Array.of(...head, wire.LAB_SCHEME_WITH_NONCE, ...encodeNumber(nonce));
  }

  /** Carries out an operation on points, and gives `read` its result. */
  ask<T>(
    operation: Operation,
    operands: readonly ArrayLike<number>[],
    read: (answer: Reader) => T,
  ): T {
    return withFrame((frame) => {
      frame.append(this.header);
      frame.bytes[this.header.length - 1] = wire.LAB_MEMBERS.indexOf(operation);
      for (const part of operands)
        frame.append(part instanceof Uint8Array ? part : Uint8Array.from(part));
      const answer = frame.send(this.core.get());
      const body = new Reader(answer.subarray(RECORD_HEAD, recordEnd(answer, 0)));
      if (answer[0] !== wire.OUTCOME_DONE) throw refusal(body);
      return read(body);
    });
  }
}

function refusal(answer: Reader): CurvecraftError {
  const fault = answer.byte();
  if (fault >= wire.CUSTOM) return flawError(fault - wire.CUSTOM, answer.word());
  const misshapen = (): string => 'their prefix or their length is wrong';
  const subject =
    faultCode(fault, {}) === 'INVALID_PUBLIC_KEY' ? 'the point in the bytes' : undefined;
  return faultError(fault, { port: { name: 'this curve' }, misshapen }, undefined, subject);
}
