// The four forms of a call: `sign`, `signAsync`, `signEach` and `signEachAsync`.
import { expectOptions } from '../options.js';
import { withFrame } from '../wire/frame.js';
import { expectSignal } from './abort.js';
import { runEachAsync } from './async.js';
import { runEach } from './batch.js';
import { type Call, type Item, messageRoom, PIECE, readRecord, wipeSettings } from './call.js';
import { finish, longItem } from './job.js';
import { beginRequest, send } from './request.js';
import { sharedBatches } from './shared.js';

/** A call on one item, with its options first. */
export type Single<Result> = (options: unknown, a: unknown, b?: unknown, c?: unknown) => Result;

function runOne(call: Call, settings: object, item: Item): unknown {
  if (messageRoom(item) > PIECE) {
    let result: unknown;
    const job = longItem(call, settings, item, 0, (answer) => {
      result = readRecord(call, answer, item);
    });
    finish(call, job);
    return result;
  }
  return withFrame((frame) => {
    beginRequest(frame, call.domain, call.operation, settings);
    call.operation.writeItem(frame, item);
    return readRecord(call, send(frame, call.domain, call.table), item);
  });
}

/** The plain form. */
export function single<Result>(call: Call<object, Item, Result>): Single<Result> {
  return (options, a, b, c) => {
    const settings = call.settings(expectOptions(options, call.options));
    try {
      // No foreign code runs between the check of the arguments and their copy.
      return runOne(call, settings, call.item(settings, a, b, c)) as Result;
    } finally {
      wipeSettings(settings);
    }
  };
}

/** The same as a promise. It never throws. */
export function singleAsync<Result>(call: Call<object, Item, Result>): Single<Promise<Result>> {
  const [names, submit] = [[...call.options, 'signal'], sharedBatches(call)];
  return (given, a, b, c) =>
    new Promise<unknown>((resolve, reject) => {
      const options = expectOptions(given, names);
      const signal = expectSignal(options.signal);
      const settings = call.settings(options);
      try {
        if (signal?.aborted) throw signal.reason;
        submit(settings, call.item(settings, a, b, c), resolve, reject, signal);
      } catch (error) {
        wipeSettings(settings);
        throw error;
      }
    }) as Promise<Result>;
}

type Each<Result> = (items: readonly unknown[], options?: unknown) => Result;

type Batches<Name extends string, Result> = Record<`${Name}Each`, Each<Result[]>> &
  Record<`${Name}EachAsync`, Each<Promise<Result[]>>>;

/** The members `NAMEEach` and `NAMEEachAsync`. */
export function batches<Name extends string, Result>(
  name: Name,
  call: Call<object, Item, Result>,
): Batches<Name, Result> {
  const each: Each<unknown[]> = (items, options) =>
    runEach(call, call.settings(expectOptions(options, call.options)), items);
  const eachAsync: Each<Promise<unknown[]>> = async (items, given) => {
    const options = expectOptions(given, [...call.options, 'signal']);
    const signal = expectSignal(options.signal);
    return runEachAsync(call, call.settings(options), items, signal);
  };
  return { [`${name}Each`]: each, [`${name}EachAsync`]: eachAsync } as Batches<Name, Result>;
}
