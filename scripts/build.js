// `npm run build`: compiles what has changed and lays the package out in dist/.
// docs/internals/building.md describes the options.
import { parseArgs } from 'node:util';
import { buildPackage } from './build/package.js';
import { main } from './support/process.js';

await main(async () => {
  const { values } = parseArgs({
    options: { only: { type: 'string' }, target: { type: 'string', multiple: true } },
  });
  const { only, target: targets } = values;
  if (only !== undefined && only !== 'native' && only !== 'wasm') {
    throw new Error(`expected --only native or --only wasm, got "${only}"`);
  }
  await buildPackage({ only, targets });
});
