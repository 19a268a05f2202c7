import { homedir } from 'node:os';
import { join } from 'node:path';
import { fromRoot } from '../support/paths.js';
import { run } from '../support/process.js';

/**
 * Cargo locks its target folder, so each of two jobs side by side needs its own.
 * `cargo test` uses the first.
 */
export const LANES = [fromRoot('target'), fromRoot('target/second-lane')];

/** Where Cargo keeps the sources of dependencies. */
export const CARGO_HOME = process.env.CARGO_HOME ?? join(homedir(), '.cargo');

/** Files that bear on every crate without being among its sources. */
export const MANIFESTS = [
  '.cargo/config.toml',
  'Cargo.lock',
  'Cargo.toml',
  'core/Cargo.toml',
  'core/curves.json',
  'wipe/Cargo.toml',
];

/**
 * Runs `cargo build` without the caller's RUSTFLAGS, which would replace those in
 * .cargo/config.toml and could tie a shipped binary to this CPU.
 * @param {string} lane
 * @param {string[]} args
 * @param {Record<string, string | undefined>} [env]
 * @param {string[]} [command] One that stands in for `cargo build`.
 */
export function cargoBuild(lane, args, env, [program, ...first] = ['cargo', 'build']) {
  return run(program, [...first, '--quiet', '--target-dir', lane, ...args], {
    env: { RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined, ...env },
  });
}
