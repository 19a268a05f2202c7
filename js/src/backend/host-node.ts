import { openAddon } from './addon.js';
import type { BackendChoice } from './core.js';
import { chooseByEnvironment, setting } from './environment.js';

export { pause } from './pause.js';

/** The addon if it loads, unless the environment says otherwise. */
export function chooseBackend(service: number): BackendChoice {
  const kernels = setting('CURVECRAFT_KERNELS', ['portable', 'adx', 'avx2']);
  return chooseByEnvironment(() => openAddon(service, kernels));
}

/** Whether calls from different tasks may share a batch. */
export const sharesAcrossTasks: boolean = true;
