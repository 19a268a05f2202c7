// Packs dist/ as it is. The packages are put together in a temporary folder, so the checkout stays as
// it was.
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { writeSignposts } from '../build/signposts.js';
import { DIST, fromRoot, readJson, write } from '../support/paths.js';
import { npm } from '../support/process.js';

const { scripts, devDependencies, ...MANIFEST } = readJson(fromRoot('package.json'));
const ADDONS = join(DIST, 'addons');

/**
 * Packs a folder that `fill` has filled, and returns the tarball's path.
 * @param {string} destination
 * @param {object} manifest
 * @param {(folder: string) => void} fill
 */
async function packFolder(destination, manifest, fill) {
  const cwd = mkdtempSync(join(tmpdir(), 'curvecraft-'));
  try {
    write(join(cwd, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
    cpSync(fromRoot('LICENSE'), join(cwd, 'LICENSE'));
    fill(cwd);
    const args = ['pack', '--json', '--pack-destination', destination];
    return join(destination, JSON.parse(await npm(args, { cwd, capture: true }))[0].filename);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/**
 * @param {string} folder
 * @param {(path: string) => boolean} [filter]
 */
function copyPackage(folder, filter) {
  for (const path of ['README.md', ...MANIFEST.files].filter((path) =>
    existsSync(fromRoot(path)),
  )) {
    cpSync(fromRoot(path), join(folder, path), { recursive: true, filter });
  }
  writeSignposts(folder);
}

/**
 * One package that holds its addons, as `npm pack` gives it.
 * @param {string} destination
 */
export const packWhole = (destination) => packFolder(destination, MANIFEST, copyPackage);

/**
 * The package of one addon, which a package manager installs only where it fits.
 * @param {string} destination
 * @param {string} platform Such as `linux-x64-gnu`.
 * @param {object} [changes] To its manifest.
 */
export function packAddon(destination, platform, changes) {
  const [os, cpu, libc] = platform.split('-');
  const { version, license, engines } = MANIFEST;
  const manifest = {
    name: `@curvecraft/${platform}`,
    version,
    description: `The Node addon of curvecraft for ${platform}`,
    license,
    engines,
    os: [os],
    cpu: [cpu],
    libc: libc && [libc === 'gnu' ? 'glibc' : libc],
    main: `${platform}.node`,
    preferUnplugged: true,
    publishConfig: { access: 'public' },
  };
  return packFolder(destination, { ...manifest, ...changes }, (folder) => {
    cpSync(join(ADDONS, manifest.main), join(folder, manifest.main));
    write(
      join(folder, 'README.md'),
      `${manifest.description}. Install \`curvecraft\` to use it.\n`,
    );
  });
}

/**
 * A package for each addon in dist/, and last the main package, which names them as optional.
 * @param {string} destination
 * @param {{ main?: object, addon?: object }} [changes] To their manifests.
 */
export async function packRelease(destination, { main, addon } = {}) {
  const platforms = readdirSync(ADDONS).map((file) => basename(file, '.node'));
  const optional = platforms.map((platform) => [`@curvecraft/${platform}`, MANIFEST.version]);
  const manifest = { ...MANIFEST, optionalDependencies: Object.fromEntries(optional), ...main };
  return Promise.all([
    ...platforms.map((platform) => packAddon(destination, platform, addon)),
    packFolder(destination, manifest, (folder) => copyPackage(folder, (path) => path !== ADDONS)),
  ]);
}
