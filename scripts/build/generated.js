// The files of `generated/`, which hold the WebAssembly modules and their glue. Each tree of dist/
// reaches a module in its own way, and the source tree gets declarations only.
import { readFileSync, rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { fromRoot, write } from '../support/paths.js';
import { writeDerived } from './derived.js';
import { embed } from './embedding.js';
import { GLUE_PATH, modulePath } from './modules.js';
import { PARTS } from './parts.js';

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
 * Writes `generated/` in each tree under `dist`.
 * @param {string} dist
 * @param {string[]} parts The parts of this build.
 * @param {boolean} withWasm Whether they have modules.
 */
export async function writeGenerated(dist, parts, withWasm) {
  const format = await import(pathToFileURL(`${dist}/web/backend/embedding.js`).href);
  /** @type {(tree: string, file: string, content: string | Uint8Array) => void} */
  const put = (tree, file, content) => write(`${dist}/${tree}/generated/${file}`, content);
  /** @type {(file: string, name: string, value: string) => void} */
  const exportEverywhere = (file, name, value) => {
    for (const tree of ['node-source', 'web', 'workerd', 'edge']) {
      put(tree, file, `export const ${name} = ${value};\n`);
    }
  };

  exportEverywhere('glue.js', 'createGlue', withWasm ? glueFactory() : 'undefined');
  for (const part of PARTS) {
    const file = `${part}.js`;
    if (!parts.includes(part)) exportEverywhere(file, 'wasm', 'undefined');
    else if (!withWasm) exportEverywhere(file, 'wasm', '() => undefined');
    else {
      const bytes = readFileSync(modulePath(part));
      const text = embed(bytes, format);
      put('web', file, `export const wasm = () => ${text};\n`);
      // Node reads the text only if it comes to need it.
      put(
        'node-source',
        file,
        `export const wasm = () => require('./generated/${part}.text.js');\n`,
      );
      put('node', `${part}.text.js`, `module.exports = ${text};\n`);
      // workerd and edge runtimes compile what is imported, and nothing else.
      const imports = {
        workerd: `./${part}.wasm`,
        edge: `../../workerd/generated/${part}.wasm?module`,
      };
      for (const [tree, path] of Object.entries(imports)) {
        put(
          tree,
          file,
          `import code from '${path}';
export const wasm = () => code;\n`,
        );
      }
      put('workerd', `${part}.wasm`, bytes);
    }
  }
}

/** wasm-bindgen's glue serves one instance. As a function's body it serves one for each call. */
function glueFactory() {
  const glue = readFileSync(GLUE_PATH, 'utf8');
  const names = Array.from(glue.matchAll(/^export function (\w+)/gm), ([, name]) => name);
  return `() => {\n${glue.replace(/^export /gm, '')}\nreturn { ${names.join(', ')} };\n}`;
}
