// What a browser bundle takes in.
import { listCurves } from 'curvecraft';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { ROOT } from '../support/host.js';
import { describeKeys } from './files.js';

/** The curves and the WebAssembly modules in a bundle of these exports. */
async function bundled(fromIndex, fromKeys) {
  const contents = `export { ${fromIndex} } from 'curvecraft';
    export { ${fromKeys} } from 'curvecraft/keys';`;
  const stdin = { contents, resolveDir: ROOT };
  const { metafile } = await build({
    stdin,
    bundle: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  const used = Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0);
  return used.flatMap((path) => path.match(/(?:curves|generated)\/(?!glue)\w+/) ?? []).sort();
}

describeKeys(['p256'], () => {
  test('importKeyFor and exportKey bring in no other curve', async () => {
    const parts = await bundled('p256', 'importKeyFor, exportKey, ready');
    expect(parts).toEqual(['curves/p256', 'generated/keys', 'generated/p256']);
  });

  test('importKey brings in all of them', async () => {
    const parts = await bundled('', 'importKey');
    expect(parts.filter((part) => part.startsWith('curves/'))).toHaveLength(
      listCurves().length + 4,
    );
  });

  test('a curve brings in no key-file module', async () => {
    expect(await bundled('p256', '')).toEqual(['curves/p256', 'generated/p256']);
  });
});
