import type { Endpoint } from '../api/domain.js';
import type { LazyCore } from '../backend/core.js';
import { lazyCore } from '../backend/load.js';
import { EMPTY } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { wasm } from '../generated/lab.js';
import { drawSeed } from '../random.js';
import type { Method } from './types.js';

/** The lab's service of the core. */
const core: LazyCore = /* @__PURE__ */ lazyCore('lab', wasm);

/**
 * Compiles the lab's module without blocking, which first use otherwise does synchronously. Await
 * it before `defineCurve` where an engine refuses to compile synchronously.
 */
export async function ready(): Promise<void> {
  await core.ready();
}

/** Where the requests go for a curve under a method. `session` gives the name to count under. */
export function labEndpoint(
  curve: wire.LabCurve,
  chosen: Method,
  session?: () => number | undefined,
): Endpoint {
  const method: wire.Method = {
    window: 2,
    reduction: 'own',
    squaring: 'dedicated',
    inversion: 'gcd',
    constantTables: 0,
    flipAccumulator: false,
    scanTables: false,
    pointTables: false,
    handOver: false,
    compiled: false,
    ...chosen,
    storeGeneratorOnly: chosen.storeFor === 'generator',
  } as wire.Method;
  return {
    core,
    writeContext(frame) {
      const seed = method.randomize ? drawSeed() : EMPTY;
      wire.writeLabContext(frame, { curve, method, seed, session: session?.() });
    },
  };
}
