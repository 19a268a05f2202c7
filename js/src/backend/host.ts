// The host of browsers and bundles. In other trees of dist/, the build puts `host-node.ts` or
// `host-edge.ts` in this file's place.
import type { BackendChoice } from './core.js';
import { chooseByEnvironment, LEFT_BEHIND } from './environment.js';

export { pause } from './pause.js';

/** WebAssembly, because a bundle cannot carry the addon. */
export function chooseBackend(_service: number): BackendChoice {
  return chooseByEnvironment(() => {
    throw new Error(LEFT_BEHIND);
  });
}

/** Whether calls from different tasks may share a batch. */
export const sharesAcrossTasks: boolean = true;
