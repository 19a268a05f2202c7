// Ed25519.
import { domains, type Endpoint } from '../api/domain.js';
import { ask } from '../api/request.js';
import type { Ed25519 } from '../api/scheme-types.js';
import { expectBytes } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { expectChoice } from '../options.js';
import { expectMessage } from './arguments.js';
import { validator } from './keypair.js';
import { rawKeys } from './raw-keys.js';
import { signatureMembers } from './signatures.js';

export type Scheme = Ed25519;

/** The export `ed25519`. */
export function create(endpoint: Endpoint): Scheme {
  const domain = { ...endpoint, name: 'ed25519', orderBits: 256, length: 32 } as const;
  const keys = rawKeys(domain, {
    length: 32,
    longSecret: 64,
    publicKey: wire.ED25519_PUBLIC_KEY,
    checkPublic: wire.ED25519_CHECK_PUBLIC,
  });
  const scheme: Scheme = Object.freeze({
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
    isPoint: validator(domain, wire.ED25519_CHECK_POINT, (point) => ({ point })),
    toX25519PublicKey(value: unknown) {
      const publicKey = expectBytes(value, 'publicKey');
      const malformed = (): string => keys.keyForm(publicKey);
      return ask(domain, wire.ED25519_TO_X25519_PUBLIC, { publicKey }, { malformed });
    },
    toX25519SecretKey: (secretKey: unknown) =>
      ask(domain, wire.ED25519_TO_X25519_SECRET, { secretKey: keys.secret(secretKey) }),
  });
  domains.set(scheme, domain);
  return scheme;
}
