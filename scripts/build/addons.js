// Compiles the Node addon, for this machine or another.
//
// An addon outlives its build: a later `npm pack` ships it, though it came from another linker or
// another machine. So its name in the store says which sources it was made from.
import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesUnder } from '../support/paths.js';
import { run } from '../support/process.js';
import { cargoBuild, KEEPS_SYMBOLS, rustFlags, STORE, TARGET_FOLDER } from './cargo.js';
import { fingerprint } from './fingerprint.js';
import { featureOf } from './parts.js';
import { platformName } from './platforms.js';
import { ensureRustTarget } from './tools.js';
import { zigBuild } from './zig.js';

const SOURCES = [
  ...['.cargo', 'Cargo.lock', 'Cargo.toml', 'core', 'native', 'wipe'],
  ...['addons', 'cargo', 'platforms', 'zig'].map((name) => `scripts/build/${name}.js`),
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

/** @type {(isReleased?: boolean) => string} */
const folderOf = (isReleased) => join(STORE, isReleased ? 'released' : 'addons');

/** @type {(parts: string[]) => string} */
const ending = (parts) => `.${fingerprint(SOURCES, [parts, KEEPS_SYMBOLS])}.node`;

/** Its place in the store, if made from today's sources. @type {(addon: Addon, parts: string[]) => string} */
export const addonPath = ({ target, isReleased }, parts) =>
  join(folderOf(isReleased), platformName(target) + ending(parts));

/**
 * The addons in the store that were made from today's sources. A released one hides any other.
 * @param {string[]} parts
 */
export function freshAddons(parts) {
  const today = ending(parts);
  /** @type {Map<string, string>} */
  const paths = new Map();
  for (const folder of [false, true].map(folderOf)) {
    for (const file of filesUnder(folder).filter((file) => file.endsWith(today))) {
      paths.set(file.replace(today, '.node'), join(folder, file));
    }
  }
  return Array.from(paths, ([file, path]) => ({ path, file }));
}

/** An addon holds each curve's code once for each kernel. Hot code asks for its own inlining. */
const SHORTER = [
  '-Cno-vectorize-loops',
  '-Cllvm-args=-inline-threshold=75',
  '-Cllvm-args=-unroll-runtime=false',
  '-Cllvm-args=-enable-nontrivial-unswitch=false',
];

/** @param {string} target */
function flagsFor(target) {
  const flags = [...SHORTER];
  // A panic aborts, so nothing unwinds.
  if (target.includes('linux')) flags.push('-Cforce-unwind-tables=no');
  // The linker's UUID is a hash of its output, whose debugging symbols would name the folder.
  if (target.includes('apple'))
    flags.push('-Clink-arg=-Wl,-install_name,curvecraft.node', '-Clink-arg=-Wl,-S');
  return rustFlags(target, flags);
}

/**
 * Compiles a crate to a library that Node loads, at `path`.
 * @param {string} crate
 * @param {string[]} args More for Cargo.
 * @param {Addon} addon
 * @param {string} path
 */
export async function compileLibrary(crate, args, { target, isReleased }, path) {
  await ensureRustTarget(target);
  const { command, env } = isReleased
    ? await zigBuild(target)
    : { command: ['cargo', 'build', '--target', target], env: {} };
  const flags = ['--release', '--config', `profile.release.strip = ${!KEEPS_SYMBOLS}`];
  await cargoBuild([...flags, ...flagsFor(target), '--package', crate, ...args], env, command);

  const windows = target.includes('windows');
  const name = `${windows ? '' : 'lib'}${crate.replaceAll('-', '_')}`;
  const extension = windows ? 'dll' : target.includes('apple') ? 'dylib' : 'so';
  mkdirSync(dirname(path), { recursive: true });
  copyFileSync(join(TARGET_FOLDER, target, 'release', `${name}.${extension}`), `${path}.part`);
  renameSync(`${path}.part`, path);
}

/**
 * Brings one addon in the store up to date. A released one serves for any.
 * @param {Addon} addon
 * @param {string[]} parts
 */
export async function buildAddon(addon, parts) {
  if (existsSync(addonPath({ ...addon, isReleased: true }, parts))) return;
  // The name is taken first, so that an edit made while Cargo runs counts as a change.
  const path = addonPath(addon, parts);
  const features = ['--no-default-features', '--features', parts.map(featureOf).join(',')];
  await compileLibrary('curvecraft-native', features, addon, path);
  for (const file of filesUnder(dirname(path))) {
    const other = join(dirname(path), file);
    if (other !== path && file.startsWith(`${platformName(addon.target)}.`)) rmSync(other);
  }
}
