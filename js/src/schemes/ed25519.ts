// Ed25519.
import type { Endpoint } from '../api/domain.js';
import type { Ed25519 } from '../api/scheme-types.js';
import * as wire from '../derived/protocol.js';
import { expectChoice } from '../options.js';
import { expectMessage } from './arguments.js';
import { rawKeys } from './raw-keys.js';
import { signatureMembers } from './signatures.js';

export type Scheme = Ed25519;

/** The export `ed25519`. */
export function create(endpoint: Endpoint): Scheme {
  const domain = { ...endpoint, name: 'ed25519', orderBits: 256 } as const;
  const keys = rawKeys(domain, {
    length: 32,
    longSecret: 64,
    publicKey: wire.ED25519_PUBLIC_KEY,
    checkPublic: wire.ED25519_CHECK_PUBLIC,
  });
  return Object.freeze({
    ...keys.members,
    lengths: Object.freeze({ secretKey: 32, publicKey: 32, signature: 64 }),
    ...signatureMembers(domain, {
      ...keys,
      sign: {
        operation: wire.ED25519_SIGN,
        options: [],
        settings: () => ({}),
        message: expectMessage,
      },
      verify: {
        operation: wire.ED25519_VERIFY,
        options: ['rules'],
        settings: ({ rules = 'strict' }) => ({
          rules: wire.RULES_NAMES[expectChoice(rules, 'rules', wire.RULES_NAMES)],
        }),
        message: expectMessage,
      },
      derive(secretKey) {
        const publicKey = keys.members.getPublicKey(secretKey);
        return { publicKey, publicHalf: publicKey };
      },
      prepare: (publicKey) => keys.prepareBy(wire.ED25519_PREPARE, publicKey),
    }),
  });
}
