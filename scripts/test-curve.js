// `npm run test:curve -- PART... [--wasm] [--filter FILE]`: the quick loop. It builds these parts for
// one backend, and runs the tests of curves and schemes on them.
import { parseArgs } from 'node:util';
import { buildPackage } from './build/package.js';
import { fromRoot } from './support/paths.js';
import { main, run } from './support/process.js';

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { wasm: { type: 'boolean' }, filter: { type: 'string', default: 'js/test/curve' } },
    allowPositionals: true,
  });
  process.env.CURVECRAFT_CURVES = positionals.join() || 'p256';
  const backend = values.wasm ? 'wasm' : 'native';
  await buildPackage({ only: backend });
  const vitest = fromRoot('node_modules/vitest/vitest.mjs');
  await run(process.execPath, [vitest, 'run', '--project', backend, values.filter]);
});
