// `npm run test:platforms [-- HOST...]`: builds the released addons of these hosts, or of all, packs
// and installs them, and runs the curve tests on each. `--tarball FILE...` runs them on this very
// machine, of whatever platform, with a package and its addon's package that were made elsewhere.
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { buildProbe, hostTarget } from '../../scripts/build/addons.js';
import { TARGET_FOLDER } from '../../scripts/build/cargo.js';
import { buildPackage } from '../../scripts/build/package.js';
import { packWhole } from '../../scripts/release/tarballs.js';
import { main, which } from '../../scripts/support/process.js';
import { Suites } from '../../scripts/support/suites.js';
import { HOSTS } from './hosts.js';

await main(async () => {
  const options = { tarball: { type: 'boolean' } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const unknown = !values.tarball && positionals.find((name) => !Object.hasOwn(HOSTS, name));
  if (unknown) throw new Error(`there is no host "${unknown}": choose from ${Object.keys(HOSTS)}`);

  const suites = new Suites();
  const hosts = values.tarball
    ? [['this machine', { ...HOSTS['linux-x64-gnu'], target: await hostTarget() }]]
    : (positionals.length > 0 ? positionals : Object.keys(HOSTS))
        .map((name) => [name, HOSTS[name]])
        .filter(([name, { needs }]) =>
          suites.hasTools(name, Object.fromEntries(needs.map((tool) => [tool, which(tool)]))),
        );
  if (!values.tarball) {
    await buildPackage({ released: [...new Set(hosts.map(([, { target }]) => target))] });
  }
  // It imports esbuild, which the build may have only just installed.
  const { install, runTests } = await import('./project.js');
  const project = await install(
    values.tarball ? positionals.map((file) => resolve(file)) : [await packWhole(TARGET_FOLDER)],
  );
  try {
    for (const [name, { target, start, kernels }] of hosts) {
      await suites.run(name, async () => {
        const probe = await buildProbe({ target, isReleased: !values.tarball });
        return runTests(project, { ...(await start()), kernels, probe });
      });
    }
  } finally {
    rmSync(project, { recursive: true, force: true });
  }
  suites.conclude();
});
