import { openAddon } from './addon.js';
import type { BackendChoice, Service } from './core.js';
import { chooseByEnvironment } from './environment.js';

/** The addon if it loads, unless the environment says otherwise. */
export function chooseBackend(service: Service): BackendChoice {
  return chooseByEnvironment((portable) => openAddon(service, portable));
}
