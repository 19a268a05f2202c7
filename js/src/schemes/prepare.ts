import { type Caller, callOf } from '../api/each.js';
import type { Prepared } from '../api/scheme-types.js';
import { run } from '../api/single.js';
import { CurvecraftError } from '../errors.js';

/** The prepared key for `key`, a copy that no caller holds, and its `table`. */
export function prepared<O>(
  verifier: Caller<boolean>,
  key: Uint8Array,
  table: Uint8Array | undefined,
): Prepared<O> {
  // Compilers that translate `using` for engines without the symbol agree on this one.
  const dispose: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose');
  return {
    verify(signature, message, options) {
      const held = table;
      if (!held) throw new CurvecraftError('INVALID_ARGUMENT', 'the prepared key was disposed');
      const call = callOf(verifier, options);
      call.table = held;
      return run(call, signature, message, key);
    },
    [dispose]() {
      table = undefined;
    },
  };
}
