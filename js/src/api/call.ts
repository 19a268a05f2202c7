import { type Bytes, isBytes } from '../bytes.js';
import type { ErrorCode } from '../errors.js';
import type { Port } from './domain.js';

/** The checked arguments of one operation, in the core's order. A message comes last. */
export type Item = readonly (Uint8Array | string)[];

/** The checked options of a call, in the core's order. They share no bytes with the caller. */
export type Settings = readonly (number | boolean | Uint8Array)[];

/** How a method of the API maps to an operation of the core, on a curve that `P` describes. */
export interface Method<Result, P extends Port = Port> {
  /** The numbers of the scheme and the operation, as `derived/protocol.ts` joins them. */
  readonly operation: number;
  /** Checks the types of the arguments, which come in the API's order. */
  check(call: Call<unknown, P>, a: unknown, b: unknown, c: unknown): Item;
  /** The result in a record. Those who have none give `true`. */
  read(answer: Uint8Array, start: number, end: number): Result;
  /** If its last argument is a message of any length, whether a long one goes in pieces. */
  readonly message?: 'streamed' | 'whole';
  /** Whether it multiplies stored points only, which takes a third of the time. */
  readonly isQuick?: boolean;
  /** The errors that it does not throw, and the result that it gives in their place. */
  readonly tolerates?: readonly ErrorCode[];
  readonly fallback?: Result;
}

/** One call of the API, with all but its items. */
export interface Call<Result, P extends Port = Port> {
  readonly port: P;
  readonly method: Method<Result, P>;
  readonly settings: Settings;
  /** Words why `value`, an item's first, has the wrong form. */
  misshapen?(value: Uint8Array): string;
  /** A prepared key's table. */
  table?: Uint8Array;
  /** In a batch, the names of an item's elements. */
  parameters?: readonly string[];
  /** The string that was last found to have a UTF-8 form, so that items which share it share that. */
  wellFormed?: string;
}

/** The `read` of a method whose result is bytes. */
export const readBytes = (answer: Uint8Array, start: number, end: number): Bytes =>
  answer.slice(start, end);

/** The members of a method that says whether an item is free of these errors. */
export const verdict = (
  ...tolerates: ErrorCode[]
): Pick<Method<boolean>, 'read' | 'tolerates' | 'fallback'> => ({
  read: () => true,
  tolerates,
  fallback: false,
});

/** Wipes those of `values` that are bytes. */
export function wipeAll(values: readonly unknown[]): void {
  for (const value of values) if (isBytes(value)) value.fill(0);
}
