// What X25519 and X448 share.
import type { Endpoint } from '../api/domain.js';
import type { Xdh } from '../api/scheme-types.js';
import * as wire from '../derived/protocol.js';
import { agreementMembers } from './agreement.js';
import { rawKeys } from './raw-keys.js';

/** The export `name`, whose keys and shared secrets have `length` bytes. */
export function xdh<Name extends string>(
  endpoint: Endpoint,
  name: Name,
  length: number,
): Xdh<Name> {
  const domain = { ...endpoint, name, orderBits: 8 * length };
  const keys = rawKeys(domain, {
    length,
    publicKey: wire.XDH_PUBLIC_KEY,
    checkPublic: wire.XDH_CHECK_PUBLIC,
  });
  return Object.freeze({
    ...keys.members,
    lengths: Object.freeze({ secretKey: length, publicKey: length, sharedSecret: length }),
    ...agreementMembers({
      ...keys,
      domain,
      operation: wire.XDH_AGREE,
      options: [],
      settings: () => ({}),
    }),
  });
}
