import type { Core, LazyCore } from '../backend/core.js';
import { SETUP_SEED } from '../derived/protocol.js';
import { drawSeed } from '../random.js';
import { command, run } from './single.js';

/**
 * The core of the binary curve with this number. The curve randomises its coordinates, and so opens
 * only once it has a seed from the platform's CSPRNG.
 */
export function seeded(number: number, core: LazyCore): LazyCore {
  let opened: Core | undefined;
  // WebAssembly that stopped in mid-call comes back as another core, which needs its own seed.
  const open = (loaded: Core): Core => {
    if (loaded !== opened) {
      const port = { name: 'a binary curve', header: Uint8Array.of(number), core, orderBits: 0 };
      run({ port, method: command(SETUP_SEED, () => true), settings: [drawSeed()] });
      opened = loaded;
    }
    return loaded;
  };
  return {
    get: () => open(core.get()),
    ready: () => core.ready().then(open),
    pool: () => core.pool() && open(core.get()).pool,
  };
}
