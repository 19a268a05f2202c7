// What a report says of the machine and the libraries.
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { fromRoot, readJson } from '../../scripts/support/paths.js';

const PEERS = [
  '@noble/curves',
  'secp256k1',
  'tiny-secp256k1',
  'sodium-native',
  'libsodium-wrappers',
  'sm-crypto',
];

/** A virtual machine may give no more than a brand, so on Linux the family and model follow. */
function cpuName() {
  const name = cpus()[0]?.model.trim() ?? 'unknown CPU';
  const info = existsSync('/proc/cpuinfo') ? readFileSync('/proc/cpuinfo', 'utf8') : '';
  const [, family, model] = info.match(/cpu family\s*: (\d+)\nmodel\s*: (\d+)/) ?? [];
  return family && !/\d/.test(name) ? `${name} (family ${family}, model ${model})` : name;
}

/** @returns {import('./report.js').Report} */
export function emptyReport() {
  /** @type {(folder: string) => string} */
  const version = (folder) => readJson(fromRoot(folder, 'package.json')).version;
  return {
    format: 'curvecraft-bench',
    version: 1,
    date: new Date().toISOString(),
    machine: {
      cpu: cpuName(),
      cores: availableParallelism(),
      platform: `${process.platform}-${process.arch}`,
      node: process.versions.node,
    },
    libraries: {
      curvecraft: version('.'),
      'node:crypto': `OpenSSL ${process.versions.openssl}`,
      ...Object.fromEntries(PEERS.map((name) => [name, version(`node_modules/${name}`)])),
    },
    results: [],
    scaling: [],
    startup: [],
  };
}
