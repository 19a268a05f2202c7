import { CurvecraftError } from '../errors.js';
import type { BackendChoice, Core, LazyCore } from './core.js';
import { chooseBackend } from './host.js';
import { openWasm, openWasmAsync, type WasmSource } from './wasm.js';

/** The core of the service with this number: from the addon if the host has one, else from `wasm`. */
export function lazyCore(service: number, wasm: WasmSource): LazyCore {
  const source = wasm as NonNullable<WasmSource>;
  let choice: BackendChoice | undefined;
  let core: Core | undefined;
  let opening: Promise<Core> | undefined;

  function choose(): BackendChoice {
    if (!wasm) {
      const message = 'this module was left out of the build by CURVECRAFT_CURVES';
      throw new CurvecraftError('BACKEND_UNAVAILABLE', message);
    }
    choice ??= chooseBackend(service);
    return choice;
  }

  function get(): Core {
    core = core?.revive?.() ?? core ?? choose().addon ?? openWasm(source, choose().fallbackReason);
    return core;
  }

  return {
    get,
    async ready() {
      if (!core && !choose().addon) {
        opening ??= openWasmAsync(source, choose().fallbackReason);
        try {
          const opened = await opening;
          // A synchronous call may have opened another in the meantime.
          core ??= opened;
        } finally {
          opening = undefined;
        }
      }
      return get();
    },
    pool: () => choose().addon?.pool,
  };
}
