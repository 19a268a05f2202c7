import { homedir } from 'node:os';
import { join } from 'node:path';
import { fromRoot, ROOT } from '../support/paths.js';
import { run } from '../support/process.js';

/** Cargo's folder. */
export const TARGET_FOLDER = fromRoot('target');

/** Whether the binaries keep the names of their functions, for a profiler. */
export const KEEPS_SYMBOLS = 'CURVECRAFT_SYMBOLS' in process.env;

const CARGO_HOME = process.env.CARGO_HOME ?? join(homedir(), '.cargo');

/**
 * Cargo's arguments that add `flags` to those of .cargo/config.toml, and keep the builder's folders
 * out of a binary, so that any folder gives the same bytes.
 * @param {string} target
 * @param {string[]} [flags]
 */
export function rustFlags(target, flags = []) {
  const folders = [`${ROOT}=`, `${CARGO_HOME}=cargo`];
  const all = [...flags, ...folders.map((mapping) => `--remap-path-prefix=${mapping}`)];
  return ['--config', `target.${target}.rustflags = ${JSON.stringify(all)}`];
}

/**
 * Runs `cargo build` without the caller's RUSTFLAGS, which would replace ours and could tie a
 * shipped binary to this CPU.
 * @param {string[]} args
 * @param {import('../support/process.js').RunOptions} [options]
 * @param {string[]} [command] One that stands in for `cargo build`.
 */
export function cargoBuild(
  args,
  { env, ...options } = {},
  [program, ...first] = ['cargo', 'build'],
) {
  return run(program, [...first, '--quiet', '--target-dir', TARGET_FOLDER, ...args], {
    env: { RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined, ...env },
    ...options,
  });
}
