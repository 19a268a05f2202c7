// Writes a call's requests and reads its records. `core/src/wire/mod.rs` gives their layout.
import { byteLength, EMPTY } from '../bytes.js';
import { OUTCOME_DONE } from '../derived/protocol.js';
import { type Frame, RECORD_HEAD, recordEnd } from '../wire/frame.js';
import type { Call, Item } from './call.js';
import { atIndex, faultCode, faultError } from './faults.js';

/** The most bytes of a message in one request. Hashing them takes under a millisecond. */
export const PIECE = 1 << 17;

/** No key or signature of any curve has over 255 bytes. A longer one goes empty, which is as bad. */
export const sendable = (value: Uint8Array): Uint8Array =>
  byteLength(value) > 255 ? EMPTY : value;

/** Begins a request in an empty frame. `first` is its first item's index. */
export function writeHead(
  frame: Frame,
  { port, method, settings }: Call<unknown>,
  first = 0,
  isLast = true,
  state: Uint8Array = EMPTY,
): void {
  frame.append(port.header);
  frame.byte(method.operation >> 8);
  frame.byte(method.operation);
  frame.number(first);
  frame.byte(Number(isLast));
  frame.field(state);
  for (const setting of settings) {
    if (typeof setting === 'object') frame.field(setting);
    else frame.byte(Number(setting));
  }
}

/** The most bytes that an item's streamed message takes, and zero if it has none. */
export function messageRoom({ method }: Call<unknown>, item: Item): number {
  if (method.message !== 'streamed') return 0;
  const message = item[item.length - 1];
  return typeof message === 'string' ? 3 * message.length : byteLength(message);
}

/** Appends an item. */
export function writeItem(frame: Frame, { method }: Call<unknown>, item: Item): void {
  for (let i = 0; i < item.length; i++) {
    const isMessage = method.message && i === item.length - 1;
    frame.field(isMessage ? item[i] : sendable(item[i] as Uint8Array));
  }
}

/** The result of the record at `at`, or its error, which `item` helps to word. */
export function readRecord<Result>(
  call: Call<Result>,
  answer: Uint8Array,
  at: number,
  index: number,
  item?: Item,
): Result {
  const { method } = call;
  const start = at + RECORD_HEAD;
  if (answer[at] === OUTCOME_DONE) return method.read(answer, start, recordEnd(answer, at));
  if (method.tolerates?.includes(faultCode(answer[start], call.port)))
    return method.fallback as Result;
  throw atIndex(call, faultError(answer[start], call, item), index);
}
