// `npm test`: builds the package and runs every suite. A suite whose tool is missing is skipped
// aloud, except in CI, where that is a failure.

import { buildProbe, hostTarget } from './build/addons.js';
import { buildPackage } from './build/package.js';
import { chosenParts, EXPORTS } from './build/parts.js';
import { findEmscripten } from './build/tools.js';
import { findChromium } from './support/chromium.js';
import { testCrates } from './support/crate-tests.js';
import { testFields, testSimdFields } from './support/field-tests.js';
import { kernelSets } from './support/kernel-sets.js';
import { fromRoot } from './support/paths.js';
import { main, run, which } from './support/process.js';
import { Suites } from './support/suites.js';

const ARM = 'aarch64-unknown-linux-gnu';
const ARM_LINKER = 'aarch64-linux-gnu-gcc';

const suites = new Suites();

/** @param {string[]} parts */
async function testCore(parts) {
  await suites.run('the core', () => testCrates(parts));

  const arm = 'the fields on AArch64';
  if (
    suites.hasTools(arm, { 'qemu-aarch64': which('qemu-aarch64'), [ARM_LINKER]: which(ARM_LINKER) })
  ) {
    const qemu = ['qemu-aarch64', '-L', '/usr/aarch64-linux-gnu'];
    const linker = { CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER: ARM_LINKER };
    await suites.run(arm, () => testFields(ARM, qemu, linker));
  }

  const simd = 'the fields in WebAssembly SIMD128';
  const emscripten = await findEmscripten(false);
  if (suites.hasTools(simd, { Emscripten: emscripten?.CURVECRAFT_EMCC })) {
    await suites.run(simd, () => testSimdFields(emscripten));
  }
}

async function checkConstantTime() {
  // The check installs valgrind through micromamba if it must.
  if (suites.hasTools('constant time', { valgrind: which('valgrind') ?? which('micromamba') })) {
    await suites.run('constant time', () => run(process.execPath, ['scripts/constant-time.js']));
  }
}

/** @param {string[]} parts */
async function proveOneCurve(parts) {
  const part = ['p256', ...EXPORTS].find((part) => parts.includes(part));
  const tools = {
    micromamba: which('micromamba'),
    Emscripten: (await findEmscripten(false))?.CURVECRAFT_EMCC,
  };
  if (part && suites.hasTools(`the proofs of ${part}`, tools)) {
    // It needs a development dependency, which the build has just installed.
    const { prove } = await import('../checks/prove/prove.js');
    await suites.run(`the proofs of ${part}`, () => prove([part], false));
  }
}

async function testPackage() {
  const projects = suites.hasTools('the package in a browser', { Chromium: findChromium() })
    ? []
    : ['--project', '!browser', '--project', '!page'];
  const vitest = fromRoot('node_modules/vitest/vitest.mjs');
  const env = { CURVECRAFT_PROBE: await buildProbe({ target: await hostTarget() }) };
  await suites.run('the package', () =>
    run(process.execPath, [vitest, 'run', ...projects], { env }),
  );
}

await main(async () => {
  await buildPackage();
  // The constant-time check spends most of its time in one compiler thread, and prints little.
  await Promise.all([checkConstantTime(), testCore(chosenParts())]);
  await proveOneCurve(chosenParts());
  await testPackage();
  for (const name of kernelSets().lacking) suites.skipForCpu(`the addon on ${name}`);
  suites.conclude();
});
