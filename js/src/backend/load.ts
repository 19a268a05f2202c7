import { CurvecraftError } from '../errors.js';
import type { Core, LazyCore, Service } from './core.js';
import { chooseBackend } from './host.js';
import { openWasm, openWasmAsync, type WasmSource } from './wasm.js';

/** The core of one service, from the addon if the host has one, and otherwise from `wasm`. */
export function lazyCore(service: Service, wasm: WasmSource): LazyCore {
  let core: Core | undefined;
  let opening: Promise<Core> | undefined;

  function open<T>(fromWasm: (source: NonNullable<WasmSource>, reason?: string) => T): Core | T {
    if (!wasm) {
      throw new CurvecraftError(
        'BACKEND_UNAVAILABLE',
        `this ${service} module was left out of the build by CURVECRAFT_CURVES`,
      );
    }
    const { addon, fallbackReason } = chooseBackend(service);
    return addon ?? fromWasm(wasm, fallbackReason);
  }

  return {
    get() {
      core ??= open(openWasm);
      return core;
    },
    async ready() {
      if (core) return core;
      opening ??= Promise.resolve(open(openWasmAsync));
      try {
        const opened = await opening;
        // A synchronous call may have opened another in the meantime.
        core ??= opened;
        return core;
      } finally {
        opening = undefined;
      }
    },
  };
}
