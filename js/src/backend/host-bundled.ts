import type { BackendChoice, Service } from './core.js';
import { chooseByEnvironment } from './environment.js';

/** WebAssembly, because a bundle cannot carry the addon. */
export function chooseBackend(_service: Service): BackendChoice {
  return chooseByEnvironment(() => {
    throw new Error('a bundler has left the addon behind; mark curvecraft as external to use it');
  });
}
