// What any curve answers, whatever its schemes.
import type { Endpoint } from '../api/domain.js';
import { ask } from '../api/request.js';
import type { Operations } from '../api/types.js';
import { SETUP_BUILD_TABLES, SETUP_KERNELS } from '../derived/protocol.js';

/** `backend` and `ready`. */
export function setupMembers(endpoint: Endpoint): Pick<Operations, 'backend' | 'ready'> {
  return {
    backend() {
      const { name, fallbackReason } = endpoint.core.get();
      const kernels = [...ask(endpoint, SETUP_KERNELS, {})];
      return fallbackReason === undefined ? { name, kernels } : { name, kernels, fallbackReason };
    },
    async ready() {
      await endpoint.core.ready();
      ask(endpoint, SETUP_BUILD_TABLES, {});
    },
  };
}
