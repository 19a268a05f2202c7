// Runs in the CommonJS trees alone. It reaches the addon and `node:fs` in ways that bundlers do
// not follow, so that one which takes such a tree gets a fallback and not an error.
import { isOverflow } from '../errors.js';
import type { Core } from './core.js';
import { lacksPermission } from './environment.js';
import { createPool } from './pool.js';

declare const __dirname: string;
/** The way from the folder of this code to that of the addons, which the build fills in. */
declare const ADDONS: string;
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
  limitKernels(all: boolean): void;
  call(service: number, frame: Uint8Array, length: number, table?: Uint8Array): number | Uint8Array;
  callAsync(service: number, request: Uint8Array): Promise<Uint8Array>;
}

let addon: Addon | undefined;

/** One service of the addon. Throws an `Error` that says why, if the addon will not load. */
export function openAddon(service: number, kernels: string | undefined): Core {
  addon ??= load(kernels);
  const { call, callAsync } = addon;
  return {
    name: 'native',
    pool: createPool((request) => callAsync(service, request)),
    call: (frame, length, table) =>
      table ? call(service, frame, length, table) : call(service, frame, length),
  };
}

function load(kernels: string | undefined): Addon {
  if (lacksPermission({ name: 'ffi' }) || lacksPermission({ name: 'read' })) {
    throw new Error('Deno loads the addon only with --allow-ffi and --allow-read');
  }
  const name = platformName();
  const loaded = { exports: {} };
  let present = true;
  try {
    const path = `${__dirname}/${ADDONS}/${name}.node`;
    present = module.require('node:fs').existsSync(path);
    process.dlopen(loaded, path);
  } catch (cause) {
    if (isOverflow(cause)) throw cause;
    if (!present) throw new Error(`this package has no addon for ${name}`);
    throw new Error(`the addon for ${name} did not load: ${cause}`, { cause });
  }
  const exports = loaded.exports as Addon;
  if (kernels) exports.limitKernels(kernels === 'portable');
  return exports;
}

/** Such as `darwin-arm64` or `linux-x64-musl`. */
function platformName(): string {
  const name = `${process.platform}-${process.arch}`;
  return process.platform === 'linux' ? `${name}-${usesMusl() ? 'musl' : 'gnu'}` : name;
}

/** Looks at the loader of this very process. `process.report` knows too, but takes many ms. */
function usesMusl(): boolean {
  // Deno has no build for musl, and guards that file by a permission of its own.
  if ('Deno' in globalThis) return false;
  try {
    return module
      .require('node:fs')
      .readFileSync('/proc/self/maps', 'latin1')
      .includes('/ld-musl-');
  } catch (cause) {
    if (isOverflow(cause)) throw cause;
    return false;
  }
}
