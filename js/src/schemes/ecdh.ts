// Diffie-Hellman: the twin of `core/src/scheme/ecdh.rs`.
import { type Method, readBytes } from '../api/call.js';
import type { Domain } from '../api/domain.js';
import { type Caller, callOf } from '../api/each.js';
import { run } from '../api/single.js';
import type { Operations } from '../api/types.js';
import { type Bytes, expectBytes } from '../bytes.js';
import { ECDH_AGREE } from '../derived/protocol.js';
import { booleanOption } from '../options.js';
import { expectSecretKey, pointForm } from './keypair.js';

const AGREE: Method<Bytes | null, Domain> = {
  operation: ECDH_AGREE,
  check({ port }, secretKey, publicKey) {
    const secret = expectSecretKey(port, secretKey);
    return [expectBytes(publicKey, 'publicKey'), secret];
  },
  read: readBytes,
};

/** Calls of `ecdh`. In a batch, a bad public key is `null`. */
export function ecdh(port: Domain): Caller<Bytes | null> {
  const misshapen = pointForm(port);
  return {
    options: ['cofactor'],
    parameters: ['secretKey', 'publicKey'],
    call: (options, each) => ({
      port,
      method: each ? { ...AGREE, tolerates: ['INVALID_PUBLIC_KEY'], fallback: null } : AGREE,
      settings: [booleanOption(options, 'cofactor')],
      misshapen,
    }),
  };
}

/** `ecdh`. */
export function ecdhMembers(port: Domain): Pick<Operations, 'ecdh'> {
  const caller = ecdh(port);
  return {
    ecdh: (secretKey, publicKey, options) =>
      run(callOf(caller, options), secretKey, publicKey) as Bytes,
  };
}
