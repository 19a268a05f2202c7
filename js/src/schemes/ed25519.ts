// The twin of `core/src/scheme/ed25519.rs`.
import type { Faults } from '../api/domain.js';
import type { Ed25519 } from '../api/scheme-types.js';
import type { LazyCore } from '../backend/core.js';
import * as wire from '../derived/protocol.js';
import { expectChoice } from '../options.js';
import { rawMembers, rawPort } from './raw-keys.js';
import { SIGNING_FAULTS, signingMembers } from './raw-signatures.js';

export type Scheme = Ed25519;

/** The export `ed25519`. */
export function create(header: Uint8Array, core: LazyCore): Scheme {
  const faults: Faults = {
    ...SIGNING_FAULTS,
    [wire.FAULT_KEY_MISMATCH]: [
      'INVALID_SECRET_KEY',
      'the second half of secretKey is not the public key of its first',
    ],
  };
  const port = rawPort('ed25519', header, core, faults, 64);
  return Object.freeze({
    ...rawMembers(port, {
      publicKey: wire.ED25519_PUBLIC_KEY,
      checkPublic: wire.ED25519_CHECK_PUBLIC,
    }),
    ...signingMembers(port, {
      prepare: wire.ED25519_PREPARE,
      sign: { operation: wire.ED25519_SIGN, options: [], settings: () => [] },
      verify: {
        operation: wire.ED25519_VERIFY,
        options: ['rules'],
        settings: ({ rules = 'strict' }) => [expectChoice(rules, 'rules', wire.RULES_NAMES)],
      },
    }),
  });
}
