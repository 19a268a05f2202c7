import type { Core, LazyCore } from '../backend/core.js';
import { SETUP_SEED } from '../derived/protocol.js';
import { drawSeed } from '../random.js';
import { onRow } from './domain.js';
import { ask } from './request.js';

/**
 * The core of the binary curve with this number. The curve randomises its coordinates, and so opens
 * only once it has a seed from the platform's CSPRNG.
 */
export function seeded(number: number, core: LazyCore): LazyCore {
  let opened: Core | undefined;
  // WebAssembly that stopped in mid-call comes back as another core, which needs its own seed.
  const open = (loaded: Core): Core => {
    if (loaded !== opened) {
      const seed = drawSeed();
      ask(onRow(number, core), SETUP_SEED, { seed });
      seed.fill(0);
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
