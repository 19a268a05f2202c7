// The platforms that a release has an addon for, and their names.

/** The oldest glibc that a released addon loads on. */
export const GLIBC = '2.17';

/** The oldest macOS. Zig 0.15 links for none older. */
export const MACOS = '13.0';

/** Their Rust targets, those that take longest to compile first. */
export const RELEASED = [
  'x86_64-unknown-linux-gnu',
  'x86_64-unknown-linux-musl',
  'x86_64-pc-windows-gnu',
  'x86_64-apple-darwin',
  'aarch64-unknown-linux-gnu',
  'aarch64-unknown-linux-musl',
  'aarch64-apple-darwin',
  'aarch64-pc-windows-gnullvm',
];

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
 * The name under which `js/src/backend/addon-file.ts` looks for the addon of a Rust target.
 * @param {string} target
 */
export function platformName(target) {
  const [cpu, , system, abi = ''] = target.split('-');
  if (system === undefined) throw new Error(`expected a Rust target triple, got "${target}"`);
  const name = `${NODE_NAMES[system] ?? system}-${NODE_NAMES[cpu] ?? cpu}`;
  return system === 'linux' ? `${name}-${abi.startsWith('musl') ? 'musl' : 'gnu'}` : name;
}
