// `npm run test:runtimes [-- NAME...]`: installs the packed tarball into a copy of project/, and
// runs the suites here on it, or those named. The tools are installed once, into the cache.
import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from '../../scripts/build/fingerprint.js';
import { cached } from '../../scripts/build/installs.js';
import { fromRoot, write } from '../../scripts/support/paths.js';
import { main, npm, run } from '../../scripts/support/process.js';

const HERE = fromRoot('js/runtimes');
const QUIET = { NEXT_TELEMETRY_DISABLED: '1', DO_NOT_TRACK: '1', DENO_NO_UPDATE_CHECK: '1' };

/** The bundlers and runtimes: about 1 GB. */
function installTools() {
  const key = fingerprint(['js/runtimes/package-lock.json']);
  return cached(`runtimes-${key}`, (tools) => {
    for (const file of ['package.json', 'package-lock.json']) {
      cpSync(join(HERE, file), join(tools, file));
    }
    return npm(['ci', '--no-audit', '--no-fund'], { cwd: tools, env: QUIET });
  });
}

await main(async () => {
  const suites = readdirSync(HERE).flatMap((file) => file.match(/^.*(?=\.suite\.js$)/) ?? []);
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : suites;
  const unknown = chosen.find((name) => !suites.includes(name));
  if (unknown) throw new Error(`there is no suite "${unknown}": choose from ${suites.join(', ')}`);

  // Below the tools, so that the project finds them as it would its own.
  const project = mkdtempSync(join(await installTools(), 'project-'));
  try {
    cpSync(join(HERE, 'project'), project, { recursive: true });
    write(join(project, 'package.json'), '{ "private": true, "type": "module" }');
    const packed = await npm(['pack', '--json', '--pack-destination', project], { capture: true });
    const tarball = join(project, JSON.parse(packed)[0].filename);
    const flags = ['--ignore-scripts', '--no-package-lock', '--no-audit'];
    await npm(['install', ...flags, tarball], { cwd: project, capture: true });

    const env = { ...QUIET, PROJECT: project, TARBALL: tarball };
    const files = chosen.map((name) => join(HERE, `${name}.suite.js`));
    await run(process.execPath, ['--test', '--test-reporter=spec', ...files], { env });
  } finally {
    rmSync(project, { recursive: true, force: true });
  }
});
