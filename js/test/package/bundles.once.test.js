// What a bundler takes from the package, and how much it weighs.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, transform } from 'esbuild';
import { expect, test } from 'vitest';
import { EXPORTS, moduleOf } from '../../../scripts/build/parts.js';
import { filesUnder } from '../../../scripts/support/paths.js';
import { describeCurves, isBuilt } from '../support/curves.js';
import { ROOT } from '../support/host.js';
import { emptyFolder } from './scratch.js';

/** A minified bundle: its code, its gzipped size, and the WebAssembly modules in it. */
async function bundle(contents, options) {
  const { outputFiles, metafile, warnings } = await build({
    stdin: { contents, resolveDir: ROOT },
    format: 'esm',
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    ...options,
  });
  expect(warnings).toEqual([]);
  const [[{ inputs }], [{ text }]] = [Object.values(metafile.outputs), outputFiles];
  const modules = Object.keys(inputs)
    .filter((path) => /web\/generated\/(?!glue)/.test(path) && inputs[path].bytesInOutput > 0)
    .map((path) => basename(path, '.js'));
  return { text, size: gzipSync(text).length, modules: modules.sort() };
}

for (const name of EXPORTS) {
  const budget = name === 'p256' ? 80_000 : 90_000;
  test.runIf(isBuilt(name))(`${name} is alone by either path, in ${budget} bytes`, async () => {
    for (const path of ['curvecraft', `curvecraft/${name}`]) {
      const { size, modules } = await bundle(`export { ${name} } from '${path}'`);
      expect(modules).toEqual([moduleOf(name)]);
      expect(size).toBeLessThanOrEqual(budget);
    }
  });
}

// These have no budget, and only report their size.
for (const [part, names] of Object.entries({
  keys: 'exportKey, importKeyFor',
  lab: 'countOperations, defineCurve, listMethods, withMethod',
})) {
  test.runIf(isBuilt(part))(`curvecraft/${part} brings in no curve`, async ({ annotate }) => {
    const { size, modules } = await bundle(`export { ${names} } from 'curvecraft/${part}'`);
    expect(modules).toEqual([part]);
    await annotate(`${size} bytes gzipped`);
  });
}

test.runIf(isBuilt('ristretto255'))('the OPRF brings in no curve but its group', async () => {
  const { size, modules } = await bundle(
    "export { oprfOf } from 'curvecraft/oprf'; export { ristretto255 } from 'curvecraft'",
  );
  expect(modules).toEqual(['ristretto255']);
  expect(size).toBeLessThanOrEqual(90_000);
});

describeCurves(['p256'], () => {
  test.runIf(isBuilt('secp256k1') && isBuilt('schnorr'))(
    'the drop-in for tiny-secp256k1 holds its two modules alone',
    async () => {
      const { modules } = await bundle("export * from 'curvecraft/compat/tiny-secp256k1'");
      expect(modules).toEqual(['schnorr', 'secp256k1']);
    },
  );

  const IMPORT = "import { p256 } from 'curvecraft/p256';";
  const REQUIRE = "const { p256 } = require('curvecraft/p256');";
  // With conditions of its own, esbuild drops `module`, and takes dist/node.
  test.each([
    ["import { p256 } from 'curvecraft';", {}],
    [REQUIRE, {}],
    [IMPORT, { conditions: ['development'] }],
    [IMPORT, { conditions: ['development'], format: 'cjs' }],
    [REQUIRE, { conditions: ['development'], format: 'cjs' }],
  ])('bundled for Node, %s with %j is one curve, and blames the bundler', async (line, options) => {
    const use = 'p256.keygen(); console.log(p256.backend().fallbackReason);';
    const { text, size, modules } = await bundle(line + use, { platform: 'node', ...options });
    expect(modules).toEqual(['p256']);
    expect(size).toBeLessThanOrEqual(options.conditions ? 90_000 : 80_000);

    const file = join(emptyFolder(), options.format ? 'bundle.cjs' : 'bundle.mjs');
    writeFileSync(file, text);
    const { stdout, stderr } = spawnSync(process.execPath, [file], { env: {}, encoding: 'utf8' });
    expect(stdout).toMatch(/^a bundler .* external/);
    expect(stderr).toContain(stdout.trim());
  });
});

test.each(['web', 'edge'])('the files of dist/%s name nothing of Node', async (tree) => {
  const folder = join(ROOT, 'dist', tree);
  const files = filesUnder(folder).filter((file) => /^(?!generated\/(?!glue)).*\.js$/.test(file));
  expect(files).toContain('entries/p256.js');
  const globals = ['process', 'Buffer', 'require', 'global', '__dirname', 'setImmediate'];
  const define = Object.fromEntries(globals.map((name) => [name, `NODE_GLOBAL_${name}`]));
  for (const file of files) {
    const { code } = await transform(readFileSync(join(folder, file)), { define, minify: true });
    expect(code.match(/NODE_GLOBAL_\w+|["']node:\w+/g), file).toBeNull();
  }
});
