// The host of browsers and workerd. For Node, the build puts `host-node.ts` in this file's place,
// and for a bundle that will run in Node, `host-bundled.ts`.
import type { BackendChoice, Service } from './core.js';

/** Always WebAssembly. */
export function chooseBackend(_service: Service): BackendChoice {
  return {};
}
