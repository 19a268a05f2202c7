// Runs in dist/node/curvecraft.js alone. It reaches the addon and `node:fs` in ways that bundlers do
// not follow, so that one which takes that file all the same gets a fallback and not an error.
import type { Core, Service } from './core.js';
import { variable } from './environment.js';

declare const __dirname: string;
declare const module: {
  require(name: 'node:fs'): {
    existsSync(path: string): boolean;
    readFileSync(path: string, encoding: 'latin1'): string;
  };
};
declare const process: {
  readonly platform: string;
  readonly arch: string;
  dlopen(module: { exports: object }, path: string): void;
};

/** The exports of `native/src/lib.rs`. */
interface Addon {
  usePortableKernels(): void;
  call(service: number, frame: Uint8Array, length: number, table?: Uint8Array): number | Uint8Array;
  callAsync(service: number, request: Uint8Array): Promise<Uint8Array>;
}

/** A service's place here is its number in `native/src/service.rs`. */
const SERVICES: readonly Service[] = ['curve', 'lab', 'keys'];

const MAX_POOL_SIZE = 1024;

let addon: Addon | undefined;

/** One service of the addon. Throws an `Error` that says why, if the addon will not load. */
export function openAddon(service: Service, portable: boolean): Core {
  addon ??= load(portable);
  const { call, callAsync } = addon;
  const number = SERVICES.indexOf(service);
  return {
    name: 'native',
    poolSize: poolSize(),
    call: (frame, length, table) =>
      table ? call(number, frame, length, table) : call(number, frame, length),
    callAsync: (request) => callAsync(number, request),
  };
}

/** Reads `UV_THREADPOOL_SIZE` as libuv does. */
function poolSize(): number {
  const size = Number.parseInt(variable('UV_THREADPOOL_SIZE') ?? '4', 10) || 1;
  return size < 0 ? MAX_POOL_SIZE : Math.min(size, MAX_POOL_SIZE);
}

function load(portable: boolean): Addon {
  const name = platformName();
  const loaded = { exports: {} };
  let present = true;
  try {
    const path = `${__dirname}/../addons/${name}.node`;
    present = module.require('node:fs').existsSync(path);
    process.dlopen(loaded, path);
  } catch (cause) {
    if (!present) throw new Error(`this package has no addon for ${name}`);
    throw new Error(`the addon for ${name} did not load: ${cause}`, { cause });
  }
  const exports = loaded.exports as Addon;
  if (portable) exports.usePortableKernels();
  return exports;
}

/** Such as `darwin-arm64` or `linux-x64-musl`. */
function platformName(): string {
  const name = `${process.platform}-${process.arch}`;
  return process.platform === 'linux' ? `${name}-${usesMusl() ? 'musl' : 'gnu'}` : name;
}

/** Looks at the loader of this very process. `process.report` knows too, but takes many ms. */
function usesMusl(): boolean {
  try {
    return module
      .require('node:fs')
      .readFileSync('/proc/self/maps', 'latin1')
      .includes('/ld-musl-');
  } catch {
    return false;
  }
}
