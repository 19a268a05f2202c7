// The packed tarball, installed into an empty project.
import { spawnSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readJson } from '../../../scripts/support/paths.js';
import { npm, run } from '../../../scripts/support/process.js';
import { describeCurves } from '../support/curves.js';
import { ROOT } from '../support/host.js';
import { emptyFolder } from './scratch.js';

const TYPED_USE = `
  import { type Curve, CurvecraftError } from 'curvecraft';
  import { importKeyFor } from 'curvecraft/keys';
  import { withMethod } from 'curvecraft/lab';
  import { p256 } from 'curvecraft/p256';
  export const curve: Curve = importKeyFor(p256, '').curve;
  export const code: string = new CurvecraftError('UNSUPPORTED', '').code;
  // @ts-expect-error A lab curve is not constant time.
  export const lab: Curve = withMethod(p256, {});`;

describeCurves(['p256'], () => {
  test('the tarball installs alone, runs the example on the addon, and has types', async () => {
    const cwd = emptyFolder();
    const here = { cwd, capture: true };
    const packing = ['pack', '--ignore-scripts', '--json', '--pack-destination', cwd];
    const [{ filename, files }] = JSON.parse(await npm(packing, { capture: true }));
    const paths = files.map(({ path }) => path);
    expect(paths).toEqual(
      expect.arrayContaining([
        'LICENSE',
        'dist/web/index.js',
        'docs/reference.md',
        'p256/package.json',
      ]),
    );
    expect(paths.filter((path) => /\.rs$|fingerprint|binding\.gyp/.test(path))).toEqual([]);

    writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
    const install = ['install', '--offline', '--no-audit', `./${filename}`];
    const { status, stderr } = spawnSync('npm', install, { cwd, encoding: 'utf8' });
    expect([status, stderr]).toEqual([0, expect.not.stringMatching(/script/)]);
    const { packages } = readJson(join(cwd, 'package-lock.json'));
    expect(Object.keys(packages)).toEqual(['', 'node_modules/curvecraft']);
    expect(packages['node_modules/curvecraft'].hasInstallScript).toBeUndefined();

    copyFileSync(join(ROOT, 'examples/quickstart.js'), join(cwd, 'example.js'));
    expect(await run(process.execPath, ['example.js'], here)).toMatch(/agrees.*Backend: native/s);

    for (const file of ['use.mts', 'use.cts']) writeFileSync(join(cwd, file), TYPED_USE);
    const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
    const check = [tsc, '--noEmit', '--strict', '--module', 'node16', 'use.mts', 'use.cts'];
    expect(await run(process.execPath, check, here)).toBe('');
  });
});

test.each([
  [{ CURVECRAFT_EMCC: '', CURVECRAFT_CURVES: '' }, /without Emscripten/],
  [{ CURVECRAFT_CURVES: 'p256' }, /leaves parts out/],
  // No release was built with its symbols, whatever this checkout holds.
  [{ CURVECRAFT_CURVES: '', CURVECRAFT_SYMBOLS: '1' }, /lacks .*darwin-arm64.*npm run release/],
])('publishing is refused with %o', (env, reason) => {
  const options = { cwd: ROOT, env: { ...process.env, ...env }, encoding: 'utf8' };
  const { status, stderr } = spawnSync(
    process.execPath,
    ['scripts/release.js', '--check'],
    options,
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(reason)]);
});
