// X448.
import type { Endpoint } from '../api/domain.js';
import type { X448 } from '../api/scheme-types.js';
import { xdh } from './xdh.js';

export type Scheme = X448;

/** The export `x448`. */
export const create = (endpoint: Endpoint): Scheme => xdh(endpoint, 'x448', 56);
