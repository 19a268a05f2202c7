import { SERVICE_NAMES, type Service } from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import type { BackendChoice, Core, LazyCore } from './core.js';
import { chooseBackend } from './host.js';
import { openWasm, openWasmAsync, type WasmSource } from './wasm.js';

/** The core of a service: from the addon if the host has one, else from `wasm`. */
export function lazyCore(service: Service, wasm: WasmSource): LazyCore {
  const source = wasm as NonNullable<WasmSource>;
  // The lab keeps stored tables, of up to 80 MiB.
  const mostKept = (service === 'lab' ? 112 : 16) << 20;
  let choice: BackendChoice | undefined;
  let core: Core | undefined;
  let opening: Promise<Core> | undefined;

  function choose(): BackendChoice {
    if (!wasm) {
      const message = 'this module was left out of the build by CURVECRAFT_CURVES';
      throw new CurvecraftError('BACKEND_UNAVAILABLE', message);
    }
    choice ??= chooseBackend(SERVICE_NAMES.indexOf(service));
    return choice;
  }

  function get(): Core {
    core =
      core?.revive?.() ??
      core ??
      choose().addon ??
      openWasm(source, mostKept, choose().fallbackReason);
    return core;
  }

  return {
    get,
    async ready() {
      if (!core && !choose().addon) {
        opening ??= openWasmAsync(source, mostKept, choose().fallbackReason);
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
