// Every way into the package leads to the same objects, and importing does no work.
import { createRequire } from 'node:module';
import * as imported from 'curvecraft';
import { expect, test } from 'vitest';
import { describeCurves } from '../support/curves.js';
import { inNewProcess } from './scratch.js';

const require = createRequire(import.meta.url);

test.each(imported.listCurves())(
  '%s is one object by either path and either syntax',
  async (name) => {
    const path = `curvecraft/${name}`;
    for (const entry of [require('curvecraft'), require(path), await import(path)]) {
      expect(entry[name]).toBe(imported.getCurve(name));
    }
  },
);

test.each(['curvecraft', 'curvecraft/p256', 'curvecraft/keys', 'curvecraft/lab'])(
  '%s gives `import` what it gives `require`',
  async (path) => {
    const [esm, cjs] = [await import(path), require(path)];
    expect(Object.keys(esm).sort()).toEqual(Object.keys(cjs).sort());
    for (const name of Object.keys(cjs)) expect(esm[name], name).toBe(cjs[name]);
  },
);

test.each([
  ['curvecraft/p256', ({ p256 }) => p256.getPublicKey(null)],
  ['curvecraft/keys', ({ importKey }) => importKey(null)],
  ['curvecraft/lab', ({ withMethod }) => withMethod(null)],
])('%s throws the one error class', (path, misuse) => {
  expect(() => misuse(require(path))).toThrow(imported.CurvecraftError);
});

describeCurves(['p256'], () => {
  test.each([
    ['native', [expect.stringMatching(/\.node$/)]],
    ['wasm', ['p256.wasm']],
  ])('on %s, importing loads no code and a call loads only its own', (backend, expected) => {
    async function body(require) {
      const [fs, { dlopen }, paths] = [require('node:fs'), process, []];
      const { readFileSync } = fs;
      process.dlopen = (addon, path) => paths.push(path) && dlopen(addon, path);
      fs.readFileSync = (path, options) => paths.push(path) && readFileSync(path, options);
      const loaded = () => paths.join().match(/[\w-]+\.(node|wasm)\b|web.generated/g) ?? [];
      const [{ p256 }] = ['curvecraft', 'curvecraft/keys', 'curvecraft/lab'].map(require);
      const before = loaded();
      p256.keygen();
      return [before, loaded()];
    }
    expect(inNewProcess(body, { env: { CURVECRAFT_BACKEND: backend } })).toEqual([[], expected]);
  });
});
