// X25519.
import type { Endpoint } from '../api/domain.js';
import type { X25519 } from '../api/scheme-types.js';
import { xdh } from './xdh.js';

export type Scheme = X25519;

/** The export `x25519`. */
export const create = (endpoint: Endpoint): Scheme => xdh(endpoint, 'x25519', 32);
