// The constant-time check: builds checks/constant-time/ as the addon is built and runs it under valgrind,
// on the CPU's kernels and on the portable ones. CURVECRAFT_CURVES narrows it.
import { join } from 'node:path';
import { buildCheck } from './build/addons.js';
import { fromCondaForge } from './build/installs.js';
import { chosenParts, EXPORTS, featureOf } from './build/parts.js';
import { main, run, say, warn, which } from './support/process.js';

/** @typedef {{ valgrind: string, harness: string }} Tools */

const curves = chosenParts().filter((part) => EXPORTS.includes(part));

/** Older versions stop at a form of VMOVQ that LLVM emits in the PCLMULQDQ kernels. */
const OLDEST_VALGRIND = '3.24';
const CACHED_VALGRIND = '3.27.1';

/** A valgrind that is new enough: from PATH, or else from the cache, where micromamba puts one. */
async function findValgrind() {
  const own = which('valgrind');
  const version = own && (await run(own, ['--version'], { capture: true })).match(/[\d.]+/)?.[0];
  if (version && version.localeCompare(OLDEST_VALGRIND, 'en', { numeric: true }) >= 0) return own;

  if (!which('micromamba')) return undefined;
  const folder = await fromCondaForge(`valgrind-${CACHED_VALGRIND}`, [
    `valgrind=${CACHED_VALGRIND}`,
  ]);
  return join(folder, 'bin/valgrind');
}

/**
 * Runs the harness, and returns what it and valgrind print. Rejects if valgrind objects, unless
 * a leak is planted.
 * @param {Tools} tools
 * @param {'cpu' | 'portable' | 'planted'} mode
 */
function watch({ valgrind, harness }, mode) {
  const verdict = `--error-exitcode=${mode === 'planted' ? 0 : 1}`;
  const options = ['--log-fd=1', '--leak-check=no', verdict];
  return run(valgrind, [...options, harness, mode, ...curves], { capture: true });
}

/**
 * @param {Tools} tools
 * @param {'cpu' | 'portable'} mode
 */
async function expectClean(tools, mode) {
  const confirmed = [...(await watch(tools, mode)).matchAll(/^\w+ ([\w+-]+)$/gm)].map(
    (line) => line[1],
  );
  if (confirmed.length !== curves.length) throw new Error(`some curves did not run on ${mode}`);
  if (mode === 'cpu' && curves.includes('p256') && !confirmed.includes('adx+avx2')) {
    throw new Error('no curve ran on the AVX2 lanes');
  }
  say(`no secret branch or address in ${curves.length} curves on ${[...new Set(confirmed)]}`);
}

/** @param {Tools} tools */
async function expectCaught(tools) {
  const log = await watch(tools, 'planted');
  const summary = `ERROR SUMMARY: ${curves.length} errors`;
  // Valgrind may guess at the callers, so only the innermost frame of a report counts.
  const places = log.match(/ at 0x.*/g) ?? [];
  if (!places.every((place) => place.includes('planted_branch')) || !log.includes(summary)) {
    throw new Error(`valgrind should report the planted branch once for each curve\n${log}`);
  }
  say('valgrind reports the planted branch on each curve');
}

await main(async () => {
  const valgrind = process.platform === 'linux' && process.arch === 'x64' && (await findValgrind());
  if (!valgrind) {
    const reason = `No constant-time check: it needs valgrind ${OLDEST_VALGRIND} or later on x86-64 Linux.`;
    if (process.env.CI) throw new Error(reason);
    return warn(reason);
  }
  const harness = await buildCheck('memcheck', ['valgrind', ...curves.map(featureOf)]);
  const tools = { valgrind, harness };
  await Promise.all([
    expectClean(tools, 'portable'),
    expectClean(tools, 'cpu').then(() => expectCaught(tools)),
  ]);
});
