// Ed25519.
import { domains, type Endpoint } from '../api/domain.js';
import { ask } from '../api/request.js';
import type { Ed25519 } from '../api/scheme-types.js';
import { expectBytes } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { expectChoice } from '../options.js';
import { eddsa } from './eddsa.js';
import { validator } from './keypair.js';

export type Scheme = Ed25519;

const RULES = ['strict', 'zip215'] as const;

/** The export `ed25519`. */
export function create(endpoint: Endpoint): Scheme {
  const domain = { ...endpoint, name: 'ed25519', orderBits: 256, length: 32 } as const;
  const [members, keys] = eddsa(domain, {
    longSecret: 64,
    options: ['rules'],
    rules: ({ rules = 'strict' }) => RULES[expectChoice(rules, 'rules', RULES)],
  });
  const scheme: Scheme = Object.freeze({
    ...members,
    isPoint: validator(domain, wire.EDDSA_CHECK_POINT, (point) => ({ point })),
    toX25519SecretKey: (secretKey: unknown) =>
      ask(domain, wire.EDDSA_TO_XDH_SECRET, { secretKey: keys.secret(secretKey) }),
    toX25519PublicKey(value: unknown) {
      const publicKey = expectBytes(value, 'publicKey');
      const malformed = (): string => keys.keyForm(publicKey);
      return ask(domain, wire.EDDSA_TO_XDH_PUBLIC, { publicKey }, { malformed });
    },
  });
  domains.set(scheme, domain);
  return scheme;
}
