import { byteLength, EMPTY, viewBytes } from '../bytes.js';
import { fillSeed } from '../random.js';
import { type Frame, releaseFrame, takeFrame } from '../wire/frame.js';
import * as wire from '../wire/protocol.js';
import type { Call } from './call.js';
import { faultError } from './faults.js';
import type { Item } from './item.js';
import { wipeSettings } from './settings.js';
import type { Message } from './types.js';

/** The most bytes of a message in one request. */
const PIECE = 32 * 1024;

/** No key or signature of any curve is this long. A longer one is sent empty, which is as bad. */
const LONGEST_VALUE = 255;

/** Begins a request in an empty frame. */
export function writeHead(
  frame: Frame,
  { port, method, settings }: Call<unknown>,
  operation: number = method.operation,
  state: Uint8Array = EMPTY,
): void {
  frame.append(port.header);
  frame.byte(operation);
  frame.byte(settings.flags);
  frame.byte(settings.hash);
  frame.byte(settings.format);
  frame.field(settings.id);
  if (operation === wire.ABSORB) frame.field(EMPTY);
  else if (settings.entropy === true) fillSeed(frame.blankField(32));
  else frame.field(settings.entropy);
  frame.field(state);
}

function writeValue(frame: Frame, value: Uint8Array): void {
  const length = byteLength(value);
  frame.field(value, length > LONGEST_VALUE ? 0 : length);
}

function writeValues(frame: Frame, item: Item): void {
  writeValue(frame, item.secretKey);
  writeValue(frame, item.publicKey);
  writeValue(frame, item.signature);
}

/** Appends an item and returns `true`, unless its message is too long for one request. */
export function writeItem(frame: Frame, item: Item): boolean {
  const { message } = item;
  const isText = typeof message === 'string';
  // A UTF-16 unit takes at most three bytes.
  const length = isText ? 3 * message.length : byteLength(message);
  if (length > PIECE) return false;
  writeValues(frame, item);
  if (isText) frame.textField(message);
  else frame.field(message, length);
  return true;
}

/** Appends as a field the piece of a message from `start` on, and returns where it ends. */
function writePiece(frame: Frame, message: Message, start: number, length: number): number {
  if (typeof message !== 'string') {
    const count = Math.min(PIECE, length - start);
    frame.field(viewBytes(message, start, count));
    return start + count;
  }
  let end = Math.min(start + (PIECE >> 2), length);
  // A surrogate pair stays in one piece.
  if (message.charCodeAt(end) >> 10 === 0xdc00 >> 10) end++;
  frame.textField(message.slice(start, end));
  return end;
}

/** The result of the record at `at`, or its error, which `item` helps to word. */
export function readResult<Result>(
  call: Call<Result>,
  answer: Uint8Array,
  at: number,
  item: Item,
): Result {
  const status = answer[at];
  if (status > call.method.tolerated) throw faultError(status, call.domain, call.settings, item);
  return call.method.read(answer, at);
}

/**
 * Answers an item with a long message, of which the core keeps nothing: each request carries the
 * hash so far and one piece. It yields between pieces, and holds no frame then.
 */
export function* stream<Result>(call: Call<Result>, item: Item): Generator<void, Result> {
  const { message } = item;
  const length = typeof message === 'string' ? message.length : byteLength(message);
  let state = EMPTY;
  try {
    for (let start = 0; ; yield) {
      const frame = takeFrame();
      try {
        const isLast = start === length;
        writeHead(frame, call, isLast ? call.method.operation : wire.ABSORB, state);
        writeValues(frame, item);
        if (isLast) frame.field(EMPTY);
        else start = writePiece(frame, message, start, length);
        frame.send(call.port.core.get(), isLast ? call.table : undefined);
        if (isLast || frame.bytes[0] !== wire.OK) return readResult(call, frame.bytes, 0, item);
        state.fill(0);
        state = frame.bytes.slice(2, frame.length);
      } finally {
        releaseFrame(frame);
      }
    }
  } finally {
    state.fill(0);
  }
}

/** Runs {@link stream} to its end. */
export function streamAtOnce<Result>(call: Call<Result>, item: Item): Result {
  const steps = stream(call, item);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Answers a single call with these arguments, and wipes what it copied. */
export function run<Result>(call: Call<Result>, a?: unknown, b?: unknown, c?: unknown): Result {
  const frame = takeFrame();
  try {
    // The head may draw random bytes. After that no foreign code runs between check and copy.
    writeHead(frame, call);
    const item = call.method.check(call, a, b, c);
    if (!writeItem(frame, item)) return streamAtOnce(call, item);
    frame.send(call.port.core.get(), call.table);
    return readResult(call, frame.bytes, 0, item);
  } finally {
    releaseFrame(frame);
    wipeSettings(call.settings);
  }
}
