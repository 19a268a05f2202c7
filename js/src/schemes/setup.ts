// What any curve answers: the twin of `core/src/scheme/setup.rs`.
import { readBytes } from '../api/call.js';
import type { Port } from '../api/domain.js';
import { command, run } from '../api/single.js';
import type { Operations } from '../api/types.js';
import { SETUP_BUILD_TABLES, SETUP_KERNELS } from '../derived/protocol.js';

/** `backend` and `ready`. */
export function setupMembers(port: Port): Pick<Operations, 'backend' | 'ready'> {
  const ask = (operation: number): Uint8Array =>
    run({ port, method: command(operation, readBytes), settings: [] });
  return {
    backend() {
      const { name, fallbackReason } = port.core.get();
      const kernels = String.fromCharCode(...ask(SETUP_KERNELS))
        .split(' ')
        .slice(0, -1);
      return fallbackReason === undefined ? { name, kernels } : { name, kernels, fallbackReason };
    },
    async ready() {
      await port.core.ready();
      ask(SETUP_BUILD_TABLES);
    },
  };
}
