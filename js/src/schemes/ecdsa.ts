// The twin of `core/src/scheme/ecdsa.rs`.
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import type { Signing } from './dsa.js';

/** The number of the default hash for an order of this length. */
export const usualHash = (bits: number): number =>
  bits <= 283 ? wire.HASH_SHA256 : bits <= 409 ? wire.HASH_SHA384 : wire.HASH_SHA512;

/** ECDSA. Its own setting is `low_s`. */
export const scheme: Signing = {
  sign: wire.ECDSA_SIGN,
  verify: wire.ECDSA_VERIFY,
  recovers: true,
  hash: ({ orderBits }, asked) => asked ?? usualHash(orderBits),
  setting({ name }, lowS, id) {
    if (id === undefined) return lowS;
    throw new CurvecraftError('INVALID_ARGUMENT', `the option id is for sm2 only, not for ${name}`);
  },
};
