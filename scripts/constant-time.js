// The constant-time check: builds constant-time/ as a release and runs it under valgrind, on the
// CPU's kernels and on the portable ones. CURVECRAFT_CURVES narrows it.
import { cargoBuild, LANES } from './build/cargo.js';
import { CURVES, chosenParts, featureOf } from './build/parts.js';
import { fromRoot } from './support/paths.js';
import { main, run, say, warn, which } from './support/process.js';

const curves = chosenParts().filter((part) => CURVES.includes(part));

/**
 * Runs the harness, and returns what it and valgrind print. Rejects if valgrind objects, unless
 * a leak is planted.
 * @param {'cpu' | 'portable' | 'planted'} mode
 */
function watch(mode) {
  const verdict = `--error-exitcode=${mode === 'planted' ? 0 : 1}`;
  const harness = fromRoot('target/release/constant-time');
  const options = ['--log-fd=1', '--leak-check=no', verdict];
  return run('valgrind', [...options, harness, mode, ...curves], { capture: true });
}

/** @param {'cpu' | 'portable'} mode */
async function expectClean(mode) {
  const confirmed = [...(await watch(mode)).matchAll(/^\w+ (\w+)$/gm)].map((line) => line[1]);
  if (confirmed.length !== curves.length) throw new Error(`some curves did not run on ${mode}`);
  say(`no secret branch or address in ${curves.length} curves on ${[...new Set(confirmed)]}`);
}

async function expectCaught() {
  const log = await watch('planted');
  const summary = `ERROR SUMMARY: ${curves.length} errors from 1 contexts`;
  if (!log.includes('planted_branch') || !log.includes(summary)) {
    throw new Error(`valgrind should report the planted branch once for each curve\n${log}`);
  }
  say('valgrind reports the planted branch on each curve');
}

await main(async () => {
  if (process.platform !== 'linux' || process.arch !== 'x64' || !which('valgrind')) {
    const reason = 'The constant-time check did not run: it needs valgrind on x86-64 Linux.';
    if (process.env.CI) throw new Error(reason);
    return warn(reason);
  }
  const features = ['valgrind', ...curves.map(featureOf)].join(',');
  await cargoBuild(LANES[0], [
    '--release',
    '-p',
    'curvecraft-constant-time',
    '--features',
    features,
  ]);
  await Promise.all([expectClean('portable'), expectClean('cpu').then(expectCaught)]);
});
