import { fromRoot } from '../support/paths.js';
import { run } from '../support/process.js';

/**
 * Cargo locks its target folder, so each of two jobs side by side needs its own.
 * The addon is built in the first, which `cargo test` uses too.
 */
export const LANES = [fromRoot('target'), fromRoot('target/second-lane')];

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
 */
export function cargoBuild(lane, args, env) {
  return run('cargo', ['build', '--quiet', '--target-dir', lane, ...args], {
    env: { RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined, ...env },
  });
}
