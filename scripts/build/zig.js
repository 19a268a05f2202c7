// Zig, which links an addon for any platform from any other, and cargo-zigbuild, which drives it.
import { join } from 'node:path';
import { write } from '../support/paths.js';
import { fromPyPi } from './installs.js';
import { GLIBC } from './platforms.js';

const PACKAGES = ['ziglang==0.15.2', 'cargo-zigbuild==0.24.1'];

/** @type {Promise<string> | undefined} */
let installed;

/**
 * What takes the place of `cargo build --target`, for an addon that loads on old systems too.
 * @param {string} target
 */
export async function zigBuild(target) {
  installed ??= fromPyPi('zig-0.15.2-0.24.1', PACKAGES);
  const folder = await installed;
  // napi's build script wants Node's library for Windows, whose symbols are found at run time.
  write(join(folder, 'libnode/libnode.dll'), '');
  write(join(folder, 'libnode/libnode.a'), '!<arch>\n');
  const versioned = target.endsWith('linux-gnu') ? `${target}.${GLIBC}` : target;
  return {
    command: [join(folder, 'bin/cargo-zigbuild'), 'zigbuild', '--target', versioned],
    env: {
      CARGO_ZIGBUILD_ZIG_PATH: join(folder, 'ziglang/zig'),
      CARGO_ZIGBUILD_CACHE_DIR: join(folder, 'wrappers'),
      ZIG_GLOBAL_CACHE_DIR: join(folder, 'cache'),
      LIBNODE_PATH: join(folder, 'libnode'),
      // The time in a Windows library's header.
      SOURCE_DATE_EPOCH: '0',
    },
  };
}
