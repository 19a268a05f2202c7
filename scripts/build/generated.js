// The files of `generated/`, which hold the WebAssembly modules and their glue. The source tree gets
// declarations only.
import { readFileSync, rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { DIST, fromRoot, write } from '../support/paths.js';
import { writeDerived } from './derived.js';
import { embed } from './embedding.js';
import { GLUE_PATH, modulePath } from './modules.js';
import { moduleOf, modulesOf, PARTS } from './parts.js';

const GLUE_DECLARATION = `export declare function createGlue(): WebAssembly.ModuleImports & {
  __wbg_set_wasm(exports: WebAssembly.Exports): void;
  serve(request: Uint8Array, prepared: boolean, table: Uint8Array): Uint8Array;
};
`;
const PART_DECLARATION = `import type { WasmSource } from '../backend/wasm.js';
export declare const wasm: WasmSource;
`;

/** Writes all that the type checker needs beside the committed sources. */
export function writeSources() {
  writeDerived();
  const folder = fromRoot('js/src/generated');
  rmSync(folder, { recursive: true, force: true });
  write(`${folder}/glue.d.ts`, GLUE_DECLARATION);
  for (const part of PARTS) write(`${folder}/${part}.d.ts`, PART_DECLARATION);
}

/**
 * Writes `generated/` in dist/web, and the .wasm files.
 * @param {string[]} parts The parts of this build.
 * @param {boolean} withWasm Whether they have modules.
 */
export async function writeGenerated(parts, withWasm) {
  const format = await import(pathToFileURL(`${DIST}/web/backend/embedding.js`).href);
  /** @type {(file: string, name: string, value: string) => void} */
  const put = (file, name, value) =>
    write(`${DIST}/web/generated/${file}.js`, `export const ${name} = ${value};\n`);

  put('glue', 'createGlue', withWasm ? glueFactory() : 'undefined');
  for (const part of PARTS) {
    if (!parts.includes(part)) put(part, 'wasm', 'undefined');
    else if (!withWasm) put(part, 'wasm', '() => undefined');
    else if (moduleOf(part) !== part) {
      write(`${DIST}/web/generated/${part}.js`, `export { wasm } from './${moduleOf(part)}.js';\n`);
    }
  }
  for (const name of withWasm ? modulesOf(parts) : []) {
    const bytes = readFileSync(modulePath(name));
    put(name, 'wasm', `() => ${embed(bytes, format)}`);
    write(`${DIST}/modules/${name}.wasm`, bytes);
  }
}

/** wasm-bindgen's glue serves one instance. As a function's body it serves one for each call. */
function glueFactory() {
  const glue = readFileSync(GLUE_PATH, 'utf8');
  const names = Array.from(glue.matchAll(/^export function (\w+)/gm), ([, name]) => name);
  return `() => {\n${glue.replace(/^export /gm, '')}\nreturn { ${names.join(', ')} };\n}`;
}
