// Writes `wasm/src/bin/`: for each curve, a program of one statement, which Cargo makes its module.
// Being programs of one package, they share the compiled layers of the core and build side by side.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder, fromRoot, write } from '../support/paths.js';
import { LISTED, ROWS } from './parts.js';

const FOLDER = fromRoot('wasm/src/bin');

/** @type {(name: string) => string} */
const variant = (name) => name.replace(/(?:^|-)(.)/g, (_, first) => first.toUpperCase());

/**
 * @param {string} curve
 * @param {string[]} schemes As `core/curves.json` spells them.
 */
function program(curve, schemes) {
  const names = [curve.toUpperCase(), `open_${curve.toLowerCase()}`, ...schemes.map(variant)];
  return `//! The build writes this from \`core/curves.json\`.

#![cfg_attr(target_arch = "wasm32", no_std, no_main)]

curvecraft_wasm::curve_module! { ${names.join(', ')} }
`;
}

/** It leaves alone a file that is right, as Cargo would compile it again. */
export function writePrograms() {
  /** @type {Map<string, string>} */
  const programs = new Map();
  for (const { name, schemes = [], oprf } of LISTED) {
    const shared = ['setup', 'keypair', 'ecdh', 'group', 'dsa', 'ecdsa', ...(oprf ? ['oprf'] : [])];
    programs.set(`${name}.rs`, program(name, [...new Set([...shared, ...schemes])]));
  }
  for (const { name, apart = {} } of ROWS) {
    for (const [part, schemes] of Object.entries(apart)) {
      programs.set(`${part}.rs`, program(name, ['setup', ...schemes]));
    }
  }
  for (const file of filesUnder(FOLDER)) if (!programs.has(file)) rmSync(join(FOLDER, file));
  for (const [file, text] of programs) {
    const path = join(FOLDER, file);
    if (!existsSync(path) || readFileSync(path, 'utf8') !== text) write(path, text);
  }
}
