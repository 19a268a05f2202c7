// What a scheme says of a call that takes items, such as `sign`.
import { byteLength } from '../bytes.js';
import { ERROR_CODE_NAMES, type Nonce, readFailure, readOutcome } from '../derived/protocol.js';
import type { ErrorCode } from '../errors.js';
import type { Options } from '../options.js';
import type { Operation } from '../wire/operation.js';
import type { Reader } from '../wire/reader.js';
import type { Domain } from './domain.js';
import { errorOf } from './failure.js';
import type { Message } from './types.js';

/**
 * A message that is not in memory, as the command has a file. It can be read only once, so it serves
 * a synchronous `verify` alone, and no entry point exports it.
 */
export abstract class Source {
  /** At most {@link PIECE} further bytes, and none at the end. */
  abstract next(): Uint8Array;

  /** Whether a value is one. Unlike `instanceof`, this runs no trap of a proxy. */
  static is(value: unknown): value is Source {
    return typeof value === 'object' && value !== null && #brand in value;
  }

  #brand(): void {}
}

/** The checked arguments of one operation. Its `message` may have any length, and the rest is short. */
export type Item = object & { readonly message?: Message | Source };

/** How a call's options and arguments become an operation of the core. */
export interface Call<Settings extends object = object, I extends Item = Item, Result = unknown> {
  readonly domain: Domain;
  readonly operation: Operation<Settings, I, Result>;
  /** The names of its arguments. */
  readonly parameters: readonly string[];
  /** The names of its options. */
  readonly options: readonly string[];
  /** Checks the options, reading each once. The result is new, and shares no bytes with them. */
  settings(options: Options): Settings;
  /** Checks the types of the arguments. */
  item(settings: Settings, a: unknown, b: unknown, c: unknown): I;
  /** Says what is wrong with an item that the core calls malformed. */
  malformed?(item: I): string;
  /** The errors that it does not throw, and the result that it gives in their place. */
  readonly tolerates?: readonly ErrorCode[];
  readonly fallback?: Result;
  /** Whether it multiplies stored points only, which takes a third of the time. */
  readonly isQuick?: boolean;
  /** A prepared key's table. */
  readonly table?: Uint8Array;
}

/** The most bytes of a message in one request. Hashing them takes under a millisecond. */
export const PIECE = 1 << 17;

/** The most bytes that an item's message takes. */
export function messageRoom({ message = '' }: Item): number {
  if (typeof message === 'string') return 3 * message.length;
  return Source.is(message) ? Infinity : byteLength(message);
}

/** Wipes the one secret that settings may hold. */
export function wipeSettings(settings: object): void {
  (settings as { nonce?: Nonce }).nonce?.bytes.fill(0);
}

/** The result in the next record, or its error, which `item` helps to word. */
export function readRecord(call: Call, reader: Reader, item?: Item): unknown {
  const outcome = readOutcome(reader);
  reader.enterRecord();
  try {
    if (outcome === 'done') return call.operation.read(reader);
    const code = ERROR_CODE_NAMES[reader.peek()];
    if (call.tolerates?.includes(code)) return call.fallback;
    const malformed = item && call.malformed?.bind(call, item);
    throw errorOf(readFailure(reader), call.domain, { malformed });
  } finally {
    reader.leaveRecord();
  }
}
