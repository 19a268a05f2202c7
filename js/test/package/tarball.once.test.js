// The packed tarball, installed into an empty project.
import { spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SUBPATHS } from '../../../scripts/build/parts.js';
import { removeSignposts, writeSignposts } from '../../../scripts/build/signposts.js';
import { packWhole } from '../../../scripts/release/tarballs.js';
import { filesUnder, readJson, write } from '../../../scripts/support/paths.js';
import { run } from '../../../scripts/support/process.js';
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
    const tarball = await packWhole(cwd);
    writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
    const install = ['install', '--offline', '--no-audit', tarball];
    const { status, stderr } = spawnSync('npm', install, { cwd, encoding: 'utf8' });
    expect([status, stderr]).toEqual([0, expect.not.stringMatching(/script/)]);
    const { packages } = readJson(join(cwd, 'package-lock.json'));
    expect(Object.keys(packages)).toEqual(['', 'node_modules/curvecraft']);
    expect(packages['node_modules/curvecraft'].hasInstallScript).toBeUndefined();

    const installed = join(cwd, 'node_modules/curvecraft');
    const paths = filesUnder(installed);
    expect(paths).toEqual(
      expect.arrayContaining(['LICENSE', 'CHANGELOG.md', 'README.md', 'docs/reference.md']),
    );
    expect(paths.filter((path) => /\.rs$|binding\.gyp/.test(path))).toEqual([]);

    // To `require`, a folder's path is what an import path is to a resolver that ignores `exports`.
    const require = createRequire(join(cwd, 'main.js'));
    for (const name of Object.keys(SUBPATHS)) {
      const folder = join(installed, name);
      expect(require(folder), name).toBe(require(`curvecraft/${name}`));
      const { module, types } = readJson(join(folder, 'package.json'));
      for (const file of [module, types]) {
        expect(readFileSync(join(folder, file), 'utf8')).toMatch(/^export /);
      }
    }

    copyFileSync(join(ROOT, 'examples/quickstart.js'), join(cwd, 'example.js'));
    expect(await run(process.execPath, ['example.js'], here)).toMatch(/agrees.*Backend: native/s);

    const command = join(cwd, 'node_modules/.bin/curvecraft');
    expect(await run(command, ['--version'], here)).toMatch(/^\d+\.\d+\.\d+/);

    for (const file of ['use.mts', 'use.cts']) writeFileSync(join(cwd, file), TYPED_USE);
    const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
    const check = [tsc, '--noEmit', '--strict', '--module', 'node16', 'use.mts', 'use.cts'];
    expect(await run(process.execPath, check, here)).toBe('');
  });
});

test('the folders for resolvers that ignore `exports` leave nothing behind them', () => {
  const root = emptyFolder();
  write(join(root, 'keys/other'), '');
  writeSignposts(root);
  expect(filesUnder(root)).toContain('compat/ecdh/package.json');
  removeSignposts(root);
  expect([readdirSync(root), filesUnder(root)]).toEqual([['keys'], ['keys/other']]);
});
