// ristretto255.
import type { Endpoint } from '../api/domain.js';
import type { EdwardsGroup } from '../api/group-types.js';
import { createGroup } from './group.js';

export type Scheme = EdwardsGroup;

/** The export `ristretto255`. */
export function create(endpoint: Endpoint): Scheme {
  return createGroup({ ...endpoint, name: 'ristretto255', orderBits: 253, length: 32 });
}
