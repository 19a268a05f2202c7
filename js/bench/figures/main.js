// `npm run figures`: measures everything in one run, and writes the figures of the README and the
// manual.
import { join } from 'node:path';
import { OPERATIONS } from 'curvecraft/bench';
import { fromCondaForge } from '../../../scripts/build/installs.js';
import { EXPORTS } from '../../../scripts/build/parts.js';
import { rewrite } from '../../../scripts/support/manual.js';
import { main, run, say } from '../../../scripts/support/process.js';
import { measureInNode } from '../in-node.js';
import { emptyReport } from '../machine.js';
import { measureStartup } from '../startup.js';
import { measureInChromium } from './chromium.js';
import { settled } from './settled.js';
import { sections } from './tables.js';

const PAGES = ['README.md', 'docs/performance.md'];
const CURRENT_NODE = 26;

/** The curves of the shorter tables. */
const CHIEF = [
  'p256',
  'p384',
  'p521',
  'secp256k1',
  'brainpoolP256r1',
  'k283',
  'b283',
  'ed25519',
  'x25519',
  'ed448',
  'x448',
  'schnorr',
];

const EVERY = [...OPERATIONS];
const SINGLE = EVERY.slice(0, 4);

await main(async () => {
  const report = emptyReport();

  /**
   * @param {string} label
   * @param {string[]} names
   * @param {typeof EVERY} operations
   * @param {Parameters<typeof measureInNode>[1]} how
   */
  async function inNode(label, names, operations, how) {
    say(label);
    /** @type {import('../report.js').Result[]} */
    const results = [];
    const isWhole = operations === EVERY && !how.kernels;
    const orders = names.map((name) => ({
      name,
      operations,
      scaling: isWhole && ['p256', 'k283'].includes(name),
      dropIns: isWhole && name === 'secp256k1',
    }));
    const rows = await settled(label, orders, async (order) => {
      /** @type {import('../worker.js').Row[]} */
      const rows = [];
      await measureInNode(order, how, (row) => rows.push(row));
      return rows;
    });
    for (const row of rows) {
      if ('result' in row) results.push(row.result);
      else if ('scaling' in row) report.scaling.push(row.scaling);
      else report.dropIns = [...(report.dropIns ?? []), row.dropIn];
    }
    return { label, results };
  }

  const folder = await fromCondaForge(`node-${CURRENT_NODE}`, [`nodejs=${CURRENT_NODE}`]);
  const node = join(folder, 'bin/node');
  const openssl = await run(node, ['--print', 'process.versions.openssl'], { capture: true });
  const own = `Node ${Number.parseInt(process.versions.node, 10)}`;
  report.libraries['node:crypto'] += ` in ${own} and ${openssl.trim()} in Node ${CURRENT_NODE}`;

  say('Chromium');
  const operations = /** @type {typeof EVERY} */ ([...SINGLE, 'signEach']);
  const browser = await measureInChromium(EXPORTS.map((name) => ({ name, operations })));
  const backend = 'native';
  const addon = await inNode(`Addon, ${own}`, EXPORTS, EVERY, { backend });
  const hasAvx512 = addon.results.some(({ kernels }) => kernels.join().includes('avx512'));
  const settings = {
    chromium: { label: `Chromium ${browser.version}`, results: browser.results },
    addon,
    ...(hasAvx512 && {
      avx2: await inNode(`AVX2, ${own}`, CHIEF, EVERY, { backend, kernels: 'avx2' }),
    }),
    current: await inNode(`Addon, Node ${CURRENT_NODE}`, CHIEF, SINGLE, { backend, node }),
    wasm: await inNode(`WebAssembly, ${own}`, CHIEF, SINGLE, { backend: 'wasm' }),
  };
  for (const name of ['p256', 'p521', 'secp256k1', 'b571']) {
    report.startup.push(...(await measureStartup(name, ['native', 'wasm'], 11)));
  }

  const texts = sections({ report, settings });
  for (const page of PAGES) rewrite(page, texts);
});
