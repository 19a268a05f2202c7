// The CommonJS trees.
//
// dist/node: the whole package as one CommonJS file, which loads several times faster than its
// hundred sources, and a thin file for each entry point and syntax. `import` reaches the same
// objects as `require`, so that a process has one object for each curve and one error class.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { filesUnder, write } from '../support/paths.js';
import { SUBPATHS } from './parts.js';

const ENTRIES = ['index', ...Object.values(SUBPATHS)];
const MANIFEST = '{ "type": "commonjs", "sideEffects": false }\n';

/**
 * @param {string} source A tree of ES modules with Node's host.
 * @param {string} tree
 */
export async function writeNodeTree(source, tree) {
  // esbuild may have been installed only by this run.
  const { build } = await import('esbuild');
  // Each is evaluated when it is first asked for.
  const getters = ENTRIES.map((entry) => `get '${entry}'() { return require('./${entry}.js'); }`);
  const contents = `export const entries = { ${getters} };`;
  await build({
    stdin: { contents, resolveDir: source },
    absWorkingDir: source,
    outfile: join(tree, 'curvecraft.js'),
    bundle: true,
    platform: 'node',
    target: 'node20',
    external: ['*.text.js'],
    define: { ADDONS: '"../addons"' },
  });
  write(join(tree, 'package.json'), MANIFEST);

  const { entries } = createRequire(import.meta.url)(join(tree, 'curvecraft.js'));
  for (const entry of ENTRIES) {
    const path = join(tree, entry);
    const whole = `'${entry.includes('/') ? '..' : '.'}/curvecraft.js'`;
    const names = Object.keys(entries[entry]).join(', ');
    const thin = `'./${basename(entry)}.js'`;
    // In this form `import` does not take it for a re-export, and so does not scan the whole file.
    write(`${path}.js`, `Object.assign(exports, require(${whole}).entries['${entry}']);\n`);
    write(`${path}.mjs`, `import entry from ${thin};\nexport const { ${names} } = entry;\n`);
    write(`${path}.d.mts`, `export * from ${thin};\n`);
  }
}

/**
 * dist/commonjs: the same file by file, so that a bundler which shakes no trees takes only what an
 * entry point requires. It shares the modules' text with dist/node.
 * @param {string} source
 * @param {string} tree
 */
export async function writeCommonJsTree(source, tree) {
  const { transform } = await import('esbuild');
  for (const file of filesUnder(source)) {
    const text = readFileSync(join(source, file), 'utf8').replace(
      "require('./generated/",
      "require('../../node/generated/",
    );
    const { code } = await transform(text, { format: 'cjs', define: { ADDONS: '"../../addons"' } });
    write(join(tree, file), code);
  }
  write(join(tree, 'package.json'), MANIFEST);
}
