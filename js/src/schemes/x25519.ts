// X25519.
import type { Endpoint } from '../api/domain.js';
import type { X25519 } from '../api/scheme-types.js';
import * as wire from '../derived/protocol.js';
import { agreementMembers } from './agreement.js';
import { rawKeys } from './raw-keys.js';

export type Scheme = X25519;

/** The export `x25519`. */
export function create(endpoint: Endpoint): Scheme {
  const domain = { ...endpoint, name: 'x25519', orderBits: 256 } as const;
  const keys = rawKeys(domain, {
    length: 32,
    publicKey: wire.X25519_PUBLIC_KEY,
    checkPublic: wire.X25519_CHECK_PUBLIC,
  });
  return Object.freeze({
    ...keys.members,
    lengths: Object.freeze({ secretKey: 32, publicKey: 32, sharedSecret: 32 }),
    ...agreementMembers({
      ...keys,
      domain,
      operation: wire.X25519_AGREE,
      options: [],
      settings: () => ({}),
    }),
  });
}
