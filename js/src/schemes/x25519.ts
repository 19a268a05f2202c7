// The twin of `core/src/scheme/x25519.rs`.
import { type Method, readBytes } from '../api/call.js';
import type { Faults } from '../api/domain.js';
import { batches, type Caller, callOf } from '../api/each.js';
import type { X25519 } from '../api/scheme-types.js';
import { run } from '../api/single.js';
import type { LazyCore } from '../backend/core.js';
import { type Bytes, expectBytes } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { KEY_LENGTH, keyForm, rawMembers, rawPort } from './raw-keys.js';

export type Scheme = X25519;

/** The export `x25519`, or with the `faults` of the lab, its twin there. */
export function create(header: Uint8Array, core: LazyCore, faults?: Faults): Scheme {
  const port = rawPort('x25519', header, core, faults);
  const single: Method<Bytes | null> = {
    operation: wire.X25519_AGREE,
    check(_, secretKey, publicKey) {
      const secret = port.secret(secretKey);
      return [expectBytes(publicKey, 'publicKey'), secret];
    },
    read: readBytes,
  };
  const batch: typeof single = { ...single, tolerates: ['INVALID_PUBLIC_KEY'], fallback: null };
  const agrees: Caller<Bytes | null> = {
    options: [],
    parameters: ['secretKey', 'publicKey'],
    call: (_, each) => ({ port, method: each ? batch : single, settings: [], misshapen: keyForm }),
  };
  return Object.freeze({
    ...rawMembers(port, {
      publicKey: wire.X25519_PUBLIC_KEY,
      checkPublic: wire.X25519_CHECK_PUBLIC,
    }),
    lengths: Object.freeze({ secretKey: KEY_LENGTH, publicKey: KEY_LENGTH, sharedSecret: 32 }),
    ecdh: (secretKey: unknown, publicKey: unknown, options?: unknown) =>
      run(callOf(agrees, options), secretKey, publicKey) as Bytes,
    ...batches('ecdh', agrees),
  });
}
