// What the generated `derived/protocol.ts` is written against.
import type { Frame as Writer } from './frame.js';
import type { Reader } from './reader.js';

export type { Bytes } from '../bytes.js';
export type { Reader, Writer };

/** An operation of the core, as `core/protocol` declares it. */
export interface Operation<Settings, Item, Result> {
  /** Appends its number and its settings. */
  write(writer: Writer, settings: Settings): void;
  /** Appends one item of a batch. */
  writeItem(writer: Writer, item: Item): void;
  /** Reads the result in a record. An operation that has none gives `true`. */
  read(reader: Reader): Result;
}
