// What a bundler takes from the package, and how much it weighs.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, transform } from 'esbuild';
import { expect, test } from 'vitest';
import { filesUnder } from '../../../scripts/support/paths.js';
import { describeCurves, describeEveryCurve, isBuilt } from '../support/curves.js';
import { ROOT } from '../support/host.js';

/** A minified bundle's gzipped size, and the WebAssembly modules in it. */
async function bundle(contents, platform = 'browser') {
  const { outputFiles, metafile, warnings } = await build({
    stdin: { contents, resolveDir: ROOT },
    platform,
    format: 'esm',
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
  });
  expect(warnings).toEqual([]);
  const [{ inputs }] = Object.values(metafile.outputs);
  const modules = Object.keys(inputs)
    .filter((path) => /web\/generated\/(?!glue)/.test(path) && inputs[path].bytesInOutput > 0)
    .map((path) => basename(path, '.js'));
  return { size: gzipSync(outputFiles[0].contents).length, modules: modules.sort() };
}

describeEveryCurve(({ name }) => {
  const limit = name === 'p256' ? 45_000 : 70_000;

  test.each(['curvecraft', `curvecraft/${name}`])(
    `from %s it is alone, in ${limit} bytes`,
    async (path) => {
      const { size, modules } = await bundle(`export { ${name} } from '${path}'`);
      expect(modules).toEqual([name]);
      expect(size).toBeLessThanOrEqual(limit);
    },
  );
});

for (const [name, limit] of Object.entries({ ed25519: 40_000, x25519: 28_000, schnorr: 45_000 })) {
  test.runIf(isBuilt(name)).each(['curvecraft', `curvecraft/${name}`])(
    `${name} from %s is alone, in ${limit} bytes`,
    async (path) => {
      const { size, modules } = await bundle(`export { ${name} } from '${path}'`);
      expect(modules).toEqual([name]);
      expect(size).toBeLessThanOrEqual(limit);
    },
  );
}

describeCurves(['p256'], () => {
  test.runIf(isBuilt('keys'))('curvecraft/keys adds at most 70,000 bytes', async () => {
    const curve = "export { p256 } from 'curvecraft';";
    const keys = "export { explainSignature, exportKey, importKeyFor } from 'curvecraft/keys';";
    expect((await bundle(curve + keys)).size - (await bundle(curve)).size).toBeLessThanOrEqual(
      70_000,
    );
  });

  test.runIf(isBuilt('secp256k1') && isBuilt('schnorr'))(
    'the drop-in for tiny-secp256k1 holds its two modules alone',
    async () => {
      const { modules } = await bundle("export * from 'curvecraft/compat/tiny-secp256k1'");
      expect(modules).toEqual(['schnorr', 'secp256k1']);
    },
  );

  test('a bundle for Node holds one curve too', async () => {
    expect((await bundle("export { p256 } from 'curvecraft'", 'node')).modules).toEqual(['p256']);
  });

  test.runIf(isBuilt('keys'))('importKeyFor and exportKey bring in no other curve', async () => {
    const { modules } = await bundle(`export { p256 } from 'curvecraft';
      export { exportKey, importKeyFor } from 'curvecraft/keys';`);
    expect(modules).toEqual(['keys', 'p256']);
  });
});

test.runIf(isBuilt('lab'))('the lab is alone, in 300000 bytes', async () => {
  const { size, modules } = await bundle(
    "export { countOperations, defineCurve, listMethods, withMethod } from 'curvecraft/lab'",
  );
  expect(modules).toEqual(['lab']);
  expect(size).toBeLessThanOrEqual(300_000);
});

test.each(['web', 'workerd'])('the files of dist/%s name nothing of Node', async (tree) => {
  const folder = join(ROOT, 'dist', tree);
  const files = filesUnder(folder).filter((file) => /^(?!generated\/(?!glue)).*\.js$/.test(file));
  expect(files).toContain('backend/wasm.js');
  const globals = ['process', 'Buffer', 'require', 'global', '__dirname', 'setImmediate'];
  const define = Object.fromEntries(globals.map((name) => [name, `NODE_GLOBAL_${name}`]));
  for (const file of files) {
    const { code } = await transform(readFileSync(join(folder, file)), { define, minify: true });
    expect(code.match(/NODE_GLOBAL_\w+|["']node:\w+/g), file).toBeNull();
  }
});
