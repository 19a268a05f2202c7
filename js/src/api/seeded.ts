import type { Core, LazyCore } from '../backend/core.js';
import * as wire from '../wire/protocol.js';
import type { Domain, Port } from './domain.js';
import { command } from './methods.js';
import { run } from './request.js';
import { plainSettings } from './settings.js';

/**
 * The core of a binary curve, which randomises its coordinates and so opens only once it has a seed
 * from the platform's CSPRNG.
 */
export function seeded(domain: Domain, port: Port): LazyCore {
  let opened: Core | undefined;
  const open = (core: Core): Core => {
    if (opened) return opened;
    const settings = { ...plainSettings(domain), entropy: true as const };
    run({ domain, port, method: command(wire.SEED), settings });
    opened = {
      ...core,
      call(frame, length, table) {
        try {
          return core.call(frame, length, table);
        } catch (error) {
          // WebAssembly that stopped in mid-call starts afresh, without its seed.
          opened = undefined;
          throw error;
        }
      },
    };
    return opened;
  };
  return { get: () => open(port.core.get()), ready: () => port.core.ready().then(open) };
}
