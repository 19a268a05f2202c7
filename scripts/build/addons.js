// Compiles the Node addon, for this machine or another.
import { copyFileSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { filesUnder } from '../support/paths.js';
import { run } from '../support/process.js';
import { cargoBuild, MANIFESTS } from './cargo.js';
import { featureOf } from './parts.js';
import { isFresh, STORE, sourcesIn, stamp } from './stamps.js';
import { ensureRustTarget } from './tools.js';

const FOLDER = join(STORE, 'addons');
const INPUTS = [...MANIFESTS, 'native/Cargo.toml', 'scripts/build/addons.js'];

/** Node's names for what Rust's target triples call otherwise. @type {Record<string, string>} */
const NODE_NAMES = {
  x86_64: 'x64',
  aarch64: 'arm64',
  i686: 'ia32',
  armv7: 'arm',
  powerpc64le: 'ppc64',
  riscv64gc: 'riscv64',
  loongarch64: 'loong64',
  windows: 'win32',
};

/**
 * The name under which `js/src/backend/addon.ts` looks for the addon of a Rust target.
 * @param {string} target
 */
export function platformName(target) {
  const [cpu, , system, abi = ''] = target.split('-');
  if (system === undefined) throw new Error(`expected a Rust target triple, got "${target}"`);
  const name = `${NODE_NAMES[system] ?? system}-${NODE_NAMES[cpu] ?? cpu}`;
  return system === 'linux' ? `${name}-${abi.startsWith('musl') ? 'musl' : 'gnu'}` : name;
}

/** The target that Rust compiles for by default. */
export async function hostTarget() {
  return (await run('rustc', ['--print', 'host-tuple'], { capture: true })).trim();
}

/** @type {(target: string) => string} */
const addonPath = (target) => join(FOLDER, `${platformName(target)}.node`);

/** @type {(target: string, parts: string[]) => boolean} */
export const isAddonFresh = (target, parts) => isFresh(addonPath(target), parts);

/**
 * The addons in the store that were made from today's sources, on whichever machine.
 * @param {string[]} parts
 */
export function freshAddons(parts) {
  return filesUnder(FOLDER)
    .map((file) => join(FOLDER, file))
    .filter((path) => path.endsWith('.node') && isFresh(path, parts))
    .map((path) => ({ path, file: basename(path) }));
}

/**
 * Compiles one addon into the store.
 * @param {string} target
 * @param {string[]} parts
 * @param {string} lane
 */
export async function compileAddon(target, parts, lane) {
  const foreign = target !== (await hostTarget());
  if (foreign) await ensureRustTarget(target);
  await cargoBuild(lane, [
    ...['--release', '--package', 'curvecraft-native', ...(foreign ? ['--target', target] : [])],
    ...['--no-default-features', '--features', parts.map(featureOf).join(',')],
  ]);

  const windows = target.includes('windows');
  const library = join(
    lane,
    foreign ? target : '',
    'release',
    `${windows ? '' : 'lib'}curvecraft_native`,
  );
  const extension = windows ? 'dll' : target.includes('apple') ? 'dylib' : 'so';
  mkdirSync(FOLDER, { recursive: true });
  copyFileSync(`${library}.${extension}`, addonPath(target));
  stamp(addonPath(target), parts, [...INPUTS, ...sourcesIn(`${library}.d`)]);
}
