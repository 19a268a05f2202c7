import type { Domain, Port } from './domain.js';
import type { Item } from './item.js';
import type { Settings } from './settings.js';

/** Checks the types of a call's arguments, which come in the order of its parameters. */
export type Check = (call: Call<unknown>, a: unknown, b: unknown, c: unknown) => Item;

/** How a method of the API maps to an operation of the core. */
export interface Method<Result> {
  readonly operation: number;
  readonly check: Check;
  /** The result of the record at `at`. */
  readonly read: (answer: Uint8Array, at: number) => Result;
  /** The highest status that gives a result. All above it give errors. */
  readonly tolerated: number;
  /** For a batch, the names of an item's elements. */
  readonly parameters: readonly string[];
}

/** One call of the API, with all but its items. */
export interface Call<Result> {
  readonly domain: Domain;
  readonly port: Port;
  readonly method: Method<Result>;
  readonly settings: Settings;
  /** A prepared key's table. */
  readonly table?: Uint8Array;
}
