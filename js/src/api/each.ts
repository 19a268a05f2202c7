import { expectOptions, type Options } from '../options.js';
import { expectSignal, runEachAsync } from './async.js';
import { runEach } from './batch.js';
import type { Call } from './call.js';

/** A way to make one kind of call from its options. */
export interface Caller<Result> {
  /** The names of the options. */
  readonly options: readonly string[];
  /** The names of the arguments before them. */
  readonly parameters: readonly string[];
  /** The call for a single item or, with `each`, for a batch. It reads each option once. */
  call(options: Options, each?: boolean): Call<Result>;
}

/** The call for a single item, with these unchecked options. */
export function callOf<Result>(caller: Caller<Result>, options: unknown): Call<Result> {
  return caller.call(expectOptions(options, caller.options));
}

type Each<Result> = (items: readonly unknown[], options?: unknown) => Result;

/** The members `NAMEEach` and `NAMEEachAsync`. */
export function batches<Name extends string, Result>(
  name: Name,
  caller: Caller<Result>,
): Record<`${Name}Each`, Each<Result[]>> & Record<`${Name}EachAsync`, Each<Promise<Result[]>>> {
  const { options: names, parameters } = caller;
  const batch = (options: Options): Call<Result> => ({ ...caller.call(options, true), parameters });
  const each: Each<Result[]> = (items, options) =>
    runEach(batch(expectOptions(options, names)), items);
  const eachAsync: Each<Promise<Result[]>> = async (items, options) => {
    const checked = expectOptions(options, [...names, 'signal']);
    const signal = expectSignal(checked.signal);
    return runEachAsync(batch(checked), items, signal);
  };
  return { [`${name}Each`]: each, [`${name}EachAsync`]: eachAsync } as never;
}
