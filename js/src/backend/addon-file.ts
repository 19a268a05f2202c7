// Finds and loads the addon's file: the package's own, or else that of its optional package.
import { isOverflow } from '../errors.js';
import { LEFT_BEHIND } from './environment.js';
import { findDependency, fs, inDist, isBundled } from './package-files.js';

/** The length of each addon that was built with this code, by platform. The build fills it in. */
declare const ADDON_BYTES: Readonly<Record<string, number>>;
declare const process: {
  readonly platform: string;
  readonly arch: string;
  dlopen(module: { exports: object }, path: string): void;
};

interface Manifest {
  readonly version: string;
  readonly optionalDependencies?: Readonly<Record<string, string>>;
}

/** Such as `darwin-arm64` or `linux-x64-musl`. */
export function platformName(): string {
  const name = `${process.platform}-${process.arch}`;
  return process.platform === 'linux' ? `${name}-${usesMusl() ? 'musl' : 'gnu'}` : name;
}

/** Looks at the libraries of this very process. `process.report` knows too, but takes many ms. */
function usesMusl(): boolean {
  // Deno has no build for musl, and guards that file by a permission of its own.
  if ('Deno' in globalThis) return false;
  try {
    // Musl's loader is `ld-musl-CPU.so.1`, or a link to `libc.so`. Glibc's name has a version.
    return /\/(ld-musl-|libc\.so\s)/.test(fs().readFileSync('/proc/self/maps', 'utf8'));
  } catch (cause) {
    if (isOverflow(cause)) throw cause;
    return false;
  }
}

const readManifest = (path: string): Manifest => JSON.parse(fs().readFileSync(path, 'utf8'));

/** The path of a platform's addon. Throws an `Error` that says why, if there is none. */
function findFile(platform: string): string {
  if (isBundled()) throw new Error(LEFT_BEHIND);
  const own = inDist(`addons/${platform}.node`);
  if (fs().existsSync(own)) return own;

  const name = `@curvecraft/${platform}`;
  const wanted = readManifest(inDist('../package.json')).optionalDependencies?.[name];
  if (!wanted) {
    const remedy = 'install curvecraft from git to compile one';
    throw new Error(`this package has no addon for ${platform}; ${remedy}`);
  }
  const manifest = findDependency(`${name}/package.json`);
  if (!manifest) {
    const remedy = 'install curvecraft on this platform, with its optional dependencies';
    throw new Error(`the addon's package, ${name}, is not installed; ${remedy}`);
  }
  const { version } = readManifest(manifest);
  if (version !== wanted) {
    const remedy = `install ${name}@${wanted}`;
    throw new Error(
      `the addon's package has version ${version}, and curvecraft ${wanted}; ${remedy}`,
    );
  }
  return manifest.replace(/package\.json$/, `${platform}.node`);
}

/** The exports of a platform's addon. Throws an `Error` that says why, if it will not load. */
export function loadFile(platform: string): object {
  const path = findFile(platform);
  const loaded = { exports: {} };
  try {
    // Linux would map such a file, and end the process on reading past its end.
    if (fs().statSync(path).size < ADDON_BYTES[platform]) throw new Error('its file is cut short');
    process.dlopen(loaded, path);
    return loaded.exports;
  } catch (cause) {
    if (isOverflow(cause)) throw cause;
    const remedy = 'allow addons, or install curvecraft again';
    throw new Error(`the addon for ${platform} did not load (${cause}); ${remedy}`, { cause });
  }
}
