// The twin of `core/src/scheme/ecdsa.rs`.
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import type { Signing } from './dsa.js';

/** ECDSA. Its own setting is `low_s`. */
export const scheme: Signing = {
  sign: wire.ECDSA_SIGN,
  verify: wire.ECDSA_VERIFY,
  recovers: true,
  hash: ({ orderBits }, asked) =>
    asked ??
    (orderBits <= 283 ? wire.HASH_SHA256 : orderBits <= 409 ? wire.HASH_SHA384 : wire.HASH_SHA512),
  setting({ name }, lowS, id) {
    if (id === undefined) return lowS;
    throw new CurvecraftError('INVALID_ARGUMENT', `the option id is for sm2 only, not for ${name}`);
  },
};
