// Bundles dist/web into the trees of Node and of edge runtimes. Each has a file for each entry point
// and a few that those share, so it loads quickly, and a bundler that takes it and shakes no trees
// still gets only the curves that are imported.
import { chmodSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { DIST, fromRoot, readJson, write } from '../support/paths.js';
import { SUBPATHS } from './parts.js';

const WEB = join(DIST, 'web');
const COMMAND = 'cli/main';

/** @type {(id: string) => string} */
const inWeb = (id) => relative(WEB, id).replaceAll('\\', '/');

/**
 * @typedef {object} Tree
 * @property {string} folder
 * @property {'cjs' | 'esm'} format
 * @property {Record<string, string>} sources What stands in for some files of dist/web.
 * @property {RegExp} external
 * @property {Record<string, string>} [programs] The sources of further entry points, by name.
 * @property {Record<string, string>} [define]
 */

/**
 * Writes a tree, and returns its entry points. Every file but the index is one folder down.
 * @param {Tree} tree
 */
async function bundle({ folder, format, sources, external, programs, define }) {
  // It may have been installed only by this run.
  const { build } = await import('rolldown');
  const entries = Object.entries(SUBPATHS).map(([name, file]) => [`entries/${name}`, file]);
  const inputs = [['index', 'index'], ...entries];
  const { output } = await build({
    input: {
      ...Object.fromEntries(inputs.map(([name, file]) => [name, join(WEB, `${file}.js`)])),
      ...programs,
    },
    cwd: WEB,
    platform: 'neutral',
    tsconfig: false,
    external,
    makeAbsoluteExternalsRelative: false,
    preserveEntrySignatures: 'strict',
    transform: { define },
    checks: { pluginTimings: false },
    plugins: [
      {
        name: 'sources',
        // The command imports from js/src, and gets what the build has made of that.
        resolveId: (path) =>
          path.startsWith('../src/') ? join(WEB, relative('../src', path)) : null,
        load: (id) => sources[inWeb(id)],
      },
    ],
    output: {
      dir: join(DIST, folder),
      format,
      strict: true,
      esModule: false,
      generatedCode: { symbols: false },
      polyfillRequire: false,
      chunkFileNames: 'shared/[name].js',
      minifyInternalExports: false,
      comments: { jsdoc: false },
      codeSplitting: { groups: [{ name: groupOf }] },
    },
  });
  return output.flatMap((file) => (file.type === 'chunk' && file.isEntry ? [file] : []));
}

/**
 * What the curves import is one file, with all that it imports in turn. Their modules are not in it.
 * @param {string} id
 * @param {import('rolldown').ChunkingContext} context
 */
function groupOf(id, context) {
  if (/^(curves|generated)\//.test(inWeb(id))) return undefined;
  const importers = context.getModuleInfo(id)?.importers ?? [];
  return importers.some((importer) => inWeb(importer).startsWith('curves/')) ? 'core' : undefined;
}

/** @type {(modules: string[], source: (name: string) => string) => Record<string, string>} */
const moduleSources = (modules, source) =>
  Object.fromEntries(modules.map((name) => [`generated/${name}.js`, source(name)]));

/**
 * dist/node. `import` reaches the same objects as `require`, so that a process has one object for
 * each curve and one error class.
 * @param {string[]} modules
 * @param {Record<string, number>} addonBytes
 */
export async function writeNodeTree(modules, addonBytes) {
  // A bundler follows the `require`, and carries the text where the file cannot go.
  const source = (/** @type {string} */ name) => `
    import { readModule } from '../backend/package-files.js';
    export const wasm = () =>
      readModule('${name}') ?? require('../../web/generated/${name}.js').wasm();`;
  const entries = await bundle({
    folder: 'node',
    format: 'cjs',
    sources: {
      'backend/host.js': "export * from './host-node.js';",
      // Node has the class that this library imitates.
      'vendor/buffer.js': 'export const { Buffer } = globalThis;',
      ...moduleSources(modules, source),
    },
    external: /^(node:|\.\.\/\.\.\/web\/)/,
    programs: { [COMMAND]: fromRoot('js/cli/main.ts') },
    define: {
      ADDON_BYTES: JSON.stringify(addonBytes),
      VERSION: JSON.stringify(readJson(fromRoot('package.json')).version),
    },
  });
  chmodSync(join(DIST, 'node', `${COMMAND}.js`), 0o755);
  write(join(DIST, 'node/package.json'), '{ "type": "commonjs", "sideEffects": false }\n');
  for (const { name, exports } of entries.filter(({ name }) => name !== COMMAND)) {
    const [path, twin] = [join(DIST, 'node', name), `'./${basename(name)}.js'`];
    const names = exports.join(', ');
    write(`${path}.mjs`, `import all from ${twin};\nexport const { ${names} } = all;\n`);
    write(`${path}.d.mts`, `export * from ${twin};\n`);
  }
}

/**
 * dist/edge. The field `imports` of package.json leads each runtime to its own way to import a module.
 * @param {string[]} modules
 */
export async function writeEdgeTree(modules) {
  const source = (/** @type {string} */ name) =>
    `import code from '#modules/${name}';\nexport const wasm = () => code;`;
  await bundle({
    folder: 'edge',
    format: 'esm',
    sources: {
      'backend/host.js': "export * from './host-edge.js';",
      ...moduleSources(modules, source),
    },
    external: /^#modules\//,
  });
  for (const name of modules) {
    for (const [runtime, query] of Object.entries({ workerd: '', 'edge-light': '?module' })) {
      const text = `import code from './${name}.wasm${query}';\nexport default code;\n`;
      write(join(DIST, 'modules', `${name}.${runtime}.js`), text);
    }
  }
}
