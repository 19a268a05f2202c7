// Ed448.
import { domains, type Endpoint } from '../api/domain.js';
import type { Ed448 } from '../api/scheme-types.js';
import { eddsa } from './eddsa.js';

export type Scheme = Ed448;

/** The export `ed448`. */
export function create(endpoint: Endpoint): Scheme {
  const domain = { ...endpoint, name: 'ed448', orderBits: 446, length: 57 } as const;
  const [members] = eddsa(domain, { options: [], rules: () => 'cofactored' });
  domains.set(members, domain);
  return Object.freeze(members);
}
