// Finds and loads the addon's file. It runs in the CommonJS trees alone, and reaches the addon and
// `node:fs` in ways that bundlers do not follow, so that one which takes such a tree gets a fallback.
import { isOverflow } from '../errors.js';

declare const __dirname: string;
/** The way from the folder of this code to that of the addons, which the build fills in. */
declare const ADDONS: string;
declare const module: {
  require(name: 'node:fs'): {
    existsSync(path: string): boolean;
    readFileSync(path: string, encoding: 'latin1'): string;
    openSync(path: string): number;
    readSync(file: number, bytes: DataView): number;
    fstatSync(file: number): { size: number };
    closeSync(file: number): void;
  };
};
declare const process: {
  readonly platform: string;
  readonly arch: string;
  dlopen(module: { exports: object }, path: string): void;
};

/** Such as `darwin-arm64` or `linux-x64-musl`. */
export function platformName(): string {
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

/** Whether it is 64-bit ELF that ends before its last table. Linux would map it, and then crash. */
function isCutShort(path: string): boolean {
  const fs = module.require('node:fs');
  const file = fs.openSync(path);
  try {
    const header = new DataView(new ArrayBuffer(64));
    fs.readSync(file, header);
    if (header.getUint32(0) !== 0x7f454c46 || header.getUint16(4) !== 0x0201) return false;
    const length = header.getUint16(58, true) * header.getUint16(60, true);
    return fs.fstatSync(file).size < header.getUint32(40, true) + length;
  } finally {
    fs.closeSync(file);
  }
}

/** The exports of a platform's addon. Throws an `Error` that says why, if it will not load. */
export function loadFile(platform: string): object {
  const loaded = { exports: {} };
  let present = true;
  try {
    const path = `${__dirname}/${ADDONS}/${platform}.node`;
    present = module.require('node:fs').existsSync(path);
    if (isCutShort(path)) throw new Error('its file is cut short');
    process.dlopen(loaded, path);
    return loaded.exports;
  } catch (cause) {
    if (isOverflow(cause)) throw cause;
    if (!present) throw new Error(`this package has no addon for ${platform}`);
    throw new Error(`the addon for ${platform} did not load: ${cause}`, { cause });
  }
}
