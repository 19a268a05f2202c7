// The option `signal`.
import { wrongType } from '../bytes.js';

/** That option. One from another realm or from a polyfill is as good. */
export function expectSignal(value: unknown): AbortSignal | undefined {
  if (value === undefined) return value;
  const signal = value as AbortSignal | null;
  const listens = [signal?.addEventListener, signal?.removeEventListener];
  if (typeof signal?.aborted === 'boolean' && listens.every((f) => typeof f === 'function')) {
    return signal;
  }
  throw wrongType('signal', 'an AbortSignal', value);
}

interface Watchers {
  readonly calls: Set<() => void>;
  readonly listener: () => void;
}

/** All the calls on one signal share a listener, since adding one takes time for each that is there. */
const watched = /* @__PURE__ */ new WeakMap<AbortSignal, Watchers>();

/** Calls `abort` when `signal` aborts, or now if it has. The result takes that back. */
export function onAbort(signal: AbortSignal, abort: () => void): () => void {
  let watchers = watched.get(signal);
  if (!watchers) {
    const calls = new Set<() => void>();
    const listener = (): void => {
      for (const call of calls) call();
    };
    signal.addEventListener('abort', listener);
    watchers = { calls, listener };
    watched.set(signal, watchers);
  }
  const { calls, listener } = watchers;
  calls.add(abort);
  if (signal.aborted) abort();
  return () => {
    if (!calls.delete(abort) || calls.size > 0) return;
    watched.delete(signal);
    signal.removeEventListener('abort', listener);
  };
}
