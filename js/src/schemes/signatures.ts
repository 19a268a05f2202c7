// What every signature scheme shares: the arguments of `sign` and `verify`, and what they throw.
import {
  type Call,
  type Item,
  type Method,
  readBytes,
  type Settings,
  verdict,
} from '../api/call.js';
import type { Port } from '../api/domain.js';
import { type Caller, callOf } from '../api/each.js';
import { run } from '../api/single.js';
import type { Message } from '../api/types.js';
import { type Bytes, expectBytes } from '../bytes.js';
import type { Options } from '../options.js';

/** What a scheme says of one of its two operations. */
export interface Rules {
  readonly operation: number;
  /** The names of its options. */
  readonly options: readonly string[];
  settings(options: Options): Settings;
  message(call: Call<unknown>, value: unknown): Message;
}

/** Calls of `sign`. */
export function signer(
  port: Port,
  rules: Rules,
  secret: (value: unknown) => Uint8Array,
): Caller<Bytes> {
  const method: Method<Bytes> = {
    operation: rules.operation,
    check(call, message, secretKey): Item {
      const checked = rules.message(call, message);
      return [secret(secretKey), checked];
    },
    read: readBytes,
    message: 'streamed',
    isQuick: true,
  };
  return {
    options: rules.options,
    parameters: ['message', 'secretKey'],
    call: (options) => ({ port, method, settings: rules.settings(options) }),
  };
}

/** Calls of `verify`. A bad signature is `false`, and in a batch so is a bad key. */
export function verifier(
  port: Port,
  rules: Rules,
  misshapen: Call<boolean>['misshapen'],
): Caller<boolean> {
  const single: Method<boolean> = {
    operation: rules.operation,
    check(call, signature, message, publicKey): Item {
      const bytes = expectBytes(signature, 'signature');
      const checked = rules.message(call, message);
      return [expectBytes(publicKey, 'publicKey'), bytes, checked];
    },
    message: 'streamed',
    ...verdict('INVALID_SIGNATURE'),
  };
  const batch = { ...single, ...verdict('INVALID_SIGNATURE', 'INVALID_PUBLIC_KEY') };
  return {
    options: rules.options,
    parameters: ['signature', 'message', 'publicKey'],
    call: (options, each) => ({
      port,
      method: each ? batch : single,
      settings: rules.settings(options),
      misshapen,
    }),
  };
}

/** `sign` and `verify`. */
export function signAndVerify(signs: Caller<Bytes>, verifies: Caller<boolean>) {
  return {
    sign: (message: unknown, secretKey: unknown, options?: unknown): Bytes =>
      run(callOf(signs, options), message, secretKey),
    verify: (
      signature: unknown,
      message: unknown,
      publicKey: unknown,
      options?: unknown,
    ): boolean => run(callOf(verifies, options), signature, message, publicKey),
  };
}
