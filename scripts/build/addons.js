// Compiles the Node addon, for this machine or another.
import { copyFileSync, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { filesUnder, ROOT } from '../support/paths.js';
import { run } from '../support/process.js';
import { CARGO_HOME, cargoBuild, MANIFESTS } from './cargo.js';
import { featureOf } from './parts.js';
import { platformName } from './platforms.js';
import { isFresh, STORE, sourcesIn, stamp } from './stamps.js';
import { ensureRustTarget } from './tools.js';
import { zigBuild } from './zig.js';

const INPUTS = [
  ...MANIFESTS,
  'native/Cargo.toml',
  ...['addons', 'platforms', 'zig'].map((name) => `scripts/build/${name}.js`),
];

/**
 * @typedef {object} Addon
 * @property {string} target Rust's triple.
 * @property {boolean} [isReleased] Whether Zig links it, and not this machine's own linker.
 */

/** The target that Rust compiles for by default. */
export async function hostTarget() {
  return (await run('rustc', ['--print', 'host-tuple'], { capture: true })).trim();
}

/** @type {(addon: Addon) => string} */
export const addonPath = ({ target, isReleased }) =>
  join(STORE, isReleased ? 'released' : 'addons', `${platformName(target)}.node`);

/** @type {(parts: string[]) => unknown} */
const settings = (parts) => [parts, 'CURVECRAFT_SYMBOLS' in process.env];

/** Whether it is in the store. A released one serves for any. @type {(addon: Addon, parts: string[]) => boolean} */
export const isAddonFresh = (addon, parts) =>
  [addon, { ...addon, isReleased: true }].some((one) => isFresh(addonPath(one), settings(parts)));

/**
 * The addons in the store that were made from today's sources, on whichever machine.
 * @param {string[]} parts
 */
export function freshAddons(parts) {
  const fresh = ['addons', 'released']
    .flatMap((folder) => filesUnder(join(STORE, folder)).map((file) => join(STORE, folder, file)))
    .filter((path) => path.endsWith('.node') && isFresh(path, settings(parts)));
  const byName = new Map(fresh.map((path) => [basename(path), path]));
  return Array.from(byName, ([file, path]) => ({ path, file }));
}

/** An addon holds each curve's code once for each kernel. Hot code asks for its own inlining. */
const SHORTER = [
  '-Cno-vectorize-loops',
  '-Cllvm-args=-inline-threshold=75',
  '-Cllvm-args=-unroll-runtime=false',
  '-Cllvm-args=-enable-nontrivial-unswitch=false',
];

/**
 * Flags that keep a library short, and keep the builder's folders out of it, so that any folder gives
 * the same bytes.
 * @param {string} target
 * @param {string} lane
 */
function rustFlags(target, lane) {
  const folders = [`${ROOT}=`, `${lane}=target`, `${CARGO_HOME}=cargo`];
  const flags = [...SHORTER, ...folders.map((mapping) => `--remap-path-prefix=${mapping}`)];
  // A panic aborts, so nothing unwinds.
  if (target.includes('linux')) flags.push('-Cforce-unwind-tables=no');
  // The linker's UUID is a hash of its output, whose debugging symbols would name the folder.
  if (target.includes('apple'))
    flags.push('-Clink-arg=-Wl,-install_name,curvecraft.node', '-Clink-arg=-Wl,-S');
  return ['--config', `target.${target}.rustflags = ${JSON.stringify(flags)}`];
}

/**
 * Compiles a crate to a library that Node loads, at `path`. Returns its source files.
 * @param {string} crate
 * @param {string[]} args More for Cargo.
 * @param {Addon & { lane: string, path: string }} where
 */
export async function compileLibrary(crate, args, { target, isReleased, lane, path }) {
  await ensureRustTarget(target);
  const { command, env } = isReleased
    ? await zigBuild(target)
    : { command: ['cargo', 'build', '--target', target], env: {} };
  const strip = `profile.release.strip = ${!('CURVECRAFT_SYMBOLS' in process.env)}`;
  const flags = ['--release', '--config', strip, ...rustFlags(target, lane)];
  await cargoBuild(lane, [...flags, '--package', crate, ...args], env, command);

  const windows = target.includes('windows');
  const name = `${windows ? '' : 'lib'}${crate.replaceAll('-', '_')}`;
  const library = join(lane, target, 'release', name);
  const extension = windows ? 'dll' : target.includes('apple') ? 'dylib' : 'so';
  mkdirSync(dirname(path), { recursive: true });
  copyFileSync(`${library}.${extension}`, path);
  return sourcesIn(`${library}.d`);
}

/**
 * Compiles one addon into the store.
 * @param {Addon} addon
 * @param {string[]} parts
 * @param {string} lane
 */
export async function compileAddon(addon, parts, lane) {
  const path = addonPath(addon);
  const features = ['--no-default-features', '--features', parts.map(featureOf).join(',')];
  const sources = await compileLibrary('curvecraft-native', features, { ...addon, lane, path });
  stamp(path, settings(parts), [...INPUTS, ...sources]);
}
