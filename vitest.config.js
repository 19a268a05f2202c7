// The tests run against the built package, which they import by its own name. The word before
// `.test.js` in a file's name says which projects run it:
//
//   NAME.test.js            native and wasm
//   NAME.all.test.js        those two and chromium
//   NAME.backends.test.js   native and wasm, and never with other kernels
//   NAME.wasm.test.js       wasm
//   NAME.browser.test.js    chromium
//   NAME.once.test.js       once: Node, with no backend forced
//
// Each lesser set of kernels that the CPU has is a project too, named as CURVECRAFT_KERNELS names it.
// It runs the files of the first two kinds whose results depend on the kernels.
// The project `page` drives the benchmark page, from bench-web/test/, and `prover` plants faults
// for `npm run prove` to refuse.
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { CHROMIUM_FLAGS, findChromium, provided } from './js/test/support/host.js';
import { ensureEllipticPeer } from './scripts/build/elliptic.js';
import { kernelSets } from './scripts/support/kernel-sets.js';
import { fromRoot } from './scripts/support/paths.js';

ensureEllipticPeer();

/** The second package, from its source, which a browser can import too. */
const resolve = { alias: { 'curvecraft-elliptic': fromRoot('js/elliptic/src/index.ts') } };

const TAGS = ['all', 'backends', 'wasm', 'browser', 'once'];
const files = (tag) => `js/test/**/*.${tag}.test.js`;

/** The tests that sweep the arithmetic, which run again on each lesser set of kernels. */
const SWEEPS = 'batches,crafted,curve25519,curve448,scalars,stack,vectors';
/** The portable kernels share no field code with the others, so they get the other arithmetic too. */
const ARITHMETIC = `${SWEEPS},edwards,group,hashing,oracles,points,prepare`;
const named = (names) => ({ include: [`js/test/**/{${names}}.{all.,}test.js`] });

/** The project `wasm` sweeps every curve's module. Chromium runs the same bytes, so it takes a few. */
const SAMPLE = ['p256', 'p521', 'secp256k1', 'sm2', 'brainpoolP256r1', 'k283', 'b163'];

const common = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // Files share a process, so each curve is loaded once. A test that changes a global restores it.
  isolate: false,
  provide: provided(),
};

function inNode(name, env, selection) {
  // Node itself loads the package, as it does for a user.
  const server = { deps: { external: [/\/dist\//] } };
  return { resolve, test: { ...common, name, env, server, ...selection } };
}

/** Files with no tag, and those with one of `tags`. */
const untaggedOr = (...tags) => ({
  include: ['js/test/**/*.test.js'],
  exclude: ['**/node_modules/**', ...TAGS.filter((tag) => !tags.includes(tag)).map(files)],
});

export default defineConfig({
  test: {
    maxWorkers: '100%',
    globalSetup: 'js/test/support/skips.js',
    projects: [
      inNode('native', { CURVECRAFT_BACKEND: 'native' }, untaggedOr('all', 'backends')),
      ...['portable', ...kernelSets().between].map((name) =>
        inNode(
          name,
          { CURVECRAFT_BACKEND: 'native', CURVECRAFT_KERNELS: name },
          named(name === 'portable' ? ARITHMETIC : SWEEPS),
        ),
      ),
      inNode('wasm', { CURVECRAFT_BACKEND: 'wasm' }, untaggedOr('all', 'backends', 'wasm')),
      inNode('once', {}, { include: [files('once')] }),
      inNode('prover', {}, { include: ['checks/prove/test/*.test.js'] }),
      inNode(
        'page',
        {},
        { include: ['bench-web/test/*.test.js'], globalSetup: 'bench-web/test/site.js' },
      ),
      {
        resolve,
        optimizeDeps: { entries: [files('all'), files('browser')] },
        test: {
          ...common,
          name: 'browser',
          provide: { ...common.provide, sample: SAMPLE },
          include: [files('all'), files('browser')],
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            provider: playwright({
              launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS },
            }),
            instances: [{ browser: 'chromium', name: 'chromium' }],
          },
        },
      },
    ],
  },
});
