// Writes `wasm/src/bin/`: for each module, a program of one statement, which Cargo compiles to it.
// Being programs of one package, they share the compiled layers of the core and build side by side.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder, fromRoot, write } from '../support/paths.js';
import { LISTED, moduleOf, modulesOf, overFieldOf, ROWS } from './parts.js';

const FOLDER = fromRoot('wasm/src/bin');

/** The schemes of every curve of `listCurves()`. */
const USUAL = ['setup', 'keypair', 'ecdh', 'group', 'dsa', 'ecdsa'];

/** @type {(name: string) => string} */
const variant = (name) => name.replace(/(?:^|-)(.)/g, (_, first) => first.toUpperCase());

/**
 * @param {string[]} curves
 * @param {string[]} schemes As `core/curves.json` spells them.
 */
function program(curves, schemes) {
  const openers = curves.map((name) => `${name.toUpperCase()}: open_${name.toLowerCase()}`);
  return `//! The build writes this from \`core/curves.json\`.

#![cfg_attr(target_arch = "wasm32", no_std, no_main)]

curvecraft_wasm::curve_module! { ${openers.join(', ')}; ${schemes.map(variant).join(', ')} }
`;
}

/** It leaves alone a file that is right, as Cargo would compile it again. */
export function writePrograms() {
  /** @type {Map<string, string>} */
  const programs = new Map();
  for (const rows of LISTED.map(overFieldOf)) {
    const names = rows.map(({ name }) => name);
    const own = rows.flatMap(({ schemes = [], oprf }) => [...(oprf ? ['oprf'] : []), ...schemes]);
    programs.set(`${moduleOf(names[0])}.rs`, program(names, [...new Set([...USUAL, ...own])]));
  }
  for (const { name, apart = {} } of ROWS) {
    const schemes = ['setup', ...Object.values(apart).flat()];
    for (const module of modulesOf(Object.keys(apart))) {
      programs.set(`${module}.rs`, program([name], schemes));
    }
  }
  for (const file of filesUnder(FOLDER)) if (!programs.has(file)) rmSync(join(FOLDER, file));
  for (const [file, text] of programs) {
    const path = join(FOLDER, file);
    if (!existsSync(path) || readFileSync(path, 'utf8') !== text) write(path, text);
  }
}
