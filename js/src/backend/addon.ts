// The addon as a core.
import { SERVICE_NAMES } from '../derived/protocol.js';
import { loadFile, platformName } from './addon-file.js';
import type { Core } from './core.js';
import { lacksPermission } from './environment.js';
import { givesKnownAnswers } from './known-answers.js';
import { createPool } from './pool.js';

/** The exports of `native/src/lib.rs`. */
interface Addon {
  limitKernels(name: string): void;
  call(service: number, frame: Uint8Array, length: number, table?: Uint8Array): number | Uint8Array;
  callAsync(
    service: number,
    threads: number,
    request: Uint8Array,
    table?: Uint8Array,
  ): Promise<Uint8Array> | null;
}

/** The platforms whose addons `npm run test:platforms` runs. */
const TESTED = /^(linux-(x64|arm64)-|win32-x64$)/;

let addon: Addon | undefined;

/** One service of the addon. Throws an `Error` that says why, if the addon is not fit for use. */
export function openAddon(service: number, kernels: string | undefined): Core {
  addon ??= load(kernels);
  return coreOf(addon, service);
}

function coreOf({ call, callAsync }: Addon, service: number): Core {
  return {
    name: 'native',
    pool: createPool((threads, request, table) => callAsync(service, threads, request, table)),
    call: (frame, length, table) =>
      table ? call(service, frame, length, table) : call(service, frame, length),
  };
}

function load(kernels: string | undefined): Addon {
  if (lacksPermission({ name: 'ffi' }) || lacksPermission({ name: 'read' })) {
    throw new Error('Deno loads the addon only with --allow-ffi and --allow-read');
  }
  const platform = platformName();
  const loaded = loadFile(platform) as Addon;
  if (kernels) loaded.limitKernels(kernels);
  if (TESTED.test(platform) || givesKnownAnswers(coreOf(loaded, SERVICE_NAMES.indexOf('curve'))))
    return loaded;
  throw new Error(`the addon for ${platform} gave a wrong answer to a known question`);
}
