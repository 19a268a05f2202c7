// Compiles the Node addon, for this machine or another.
import { join } from 'node:path';
import { run } from '../support/process.js';
import { cargoBuild, KEEPS_SYMBOLS, rustFlags, TARGET_FOLDER } from './cargo.js';
import { ensureRustTarget } from './tools.js';
import { zigBuild } from './zig.js';

/**
 * @typedef {object} Platform
 * @property {string} target Rust's triple.
 * @property {boolean} [isReleased] Whether Zig links for it, and not this machine's own linker.
 */

/** The target that Rust compiles for by default. */
export async function hostTarget() {
  return (await run('rustc', ['--print', 'host-tuple'], { capture: true })).trim();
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
  // Otherwise it would need LLVM's libunwind.dll, which Windows does not have.
  if (target.endsWith('gnullvm')) flags.push('-Ctarget-feature=+crt-static');
  return rustFlags(target, flags);
}

/**
 * Compiles a package of the workspace as the addon is compiled, and returns the folder of its files.
 * @param {string[]} args For Cargo.
 * @param {Platform} platform
 */
async function compile(args, { target, isReleased }) {
  await ensureRustTarget(target);
  const { command, env } = isReleased
    ? await zigBuild(target)
    : { command: ['cargo', 'build', '--target', target], env: {} };
  const settings = [`strip = ${!KEEPS_SYMBOLS}`];
  // Otherwise all of Rust's standard library stays in, with its imports of sockets and the like.
  if (target.includes('windows-gnu')) settings.push('lto = "fat"');
  const profile = settings.flatMap((setting) => ['--config', `profile.release.${setting}`]);
  await cargoBuild(['--release', ...profile, ...flagsFor(target), ...args], { env }, command);
  return join(TARGET_FOLDER, target, 'release');
}

/**
 * Compiles a crate to a library that Node loads, and returns its path.
 * @param {string} crate
 * @param {string[]} args More for Cargo.
 * @param {Platform} platform
 */
async function compileLibrary(crate, args, platform) {
  const folder = await compile(['--package', crate, ...args], platform);
  const name = crate.replaceAll('-', '_');
  if (platform.target.includes('windows')) return join(folder, `${name}.dll`);
  return join(folder, `lib${name}.${platform.target.includes('apple') ? 'dylib' : 'so'}`);
}

/**
 * The path of an addon with these features.
 * @param {Platform} platform
 * @param {string[]} features
 */
export const buildAddon = (platform, features) =>
  compileLibrary(
    'curvecraft-native',
    ['--no-default-features', `--features=${features}`],
    platform,
  );

/**
 * The path of `checks/stack`, an addon with which the tests look at the stack.
 * @param {Platform} platform
 */
export const buildProbe = (platform) => compileLibrary('curvecraft-stack', [], platform);

/**
 * The path of a program of `checks/constant-time`. It has the addon's flags, so that it checks the
 * code that ships, and it keeps its symbols for the reports.
 * @param {'memcheck' | 'trace'} program
 * @param {string[]} features
 */
export async function buildCheck(program, features) {
  const name = 'curvecraft-constant-time';
  const symbols = ['--config', `profile.release.package.${name}.strip = false`];
  const args = [...symbols, '--package', name, '--bin', program, `--features=${features}`];
  return join(await compile(args, { target: await hostTarget() }), program);
}
