// `npm run prove -- [PART…] [--module FILE] [--table]`. docs/internals/proofs.md describes it.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { buildPackage } from '../../scripts/build/package.js';
import { chosenParts, EXPORTS, PARTS } from '../../scripts/build/parts.js';
import { ensureDependencies } from '../../scripts/build/tools.js';
import { rewrite } from '../../scripts/support/manual.js';
import { main } from '../../scripts/support/process.js';
import { shippedModule } from './parts.js';

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { module: { type: 'string' }, table: { type: 'boolean' } },
    allowPositionals: true,
  });
  // These need a development dependency.
  await ensureDependencies();
  const [{ prove, proveModule }, { standingTable }] = [
    await import('./prove.js'),
    await import('./table.js'),
  ];
  if (values.table) return rewrite('SECURITY.md', { proofs: standingTable() });
  const unknown = positionals.find((name) => !EXPORTS.includes(name));
  if (unknown) throw new Error(`"${unknown}" is none of ${EXPORTS.join(', ')}`);

  const isNamed = positionals.length > 0;
  const parts = isNamed ? positionals : chosenParts().filter((part) => EXPORTS.includes(part));
  if (parts.length === 0) throw new Error('CURVECRAFT_CURVES names no curve');
  // The parts that dist/ has stay in it, so that Cargo has nothing to do for them.
  const isBuilt = (/** @type {string} */ part) => existsSync(shippedModule(part));
  const kept = isNamed
    ? PARTS.filter((part) => parts.includes(part) || isBuilt(part))
    : chosenParts();
  if (values.module === undefined) {
    await buildPackage({ parts: kept });
    await prove(parts, !isNamed);
    return console.log(`Proved: ${parts.join(', ')}`);
  }

  if (positionals.length !== 1)
    throw new Error('--module needs the name of the curve that it is for');
  // npm runs a script in the package's folder, and says where it was called from.
  const file = resolve(process.env.INIT_CWD ?? '.', values.module);
  if (!existsSync(file)) throw new Error(`there is no file ${file}`);
  // The package's own calls drive the proof of constant time.
  if (!isBuilt(parts[0])) await buildPackage({ parts: kept, only: 'wasm' });
  await proveModule(parts[0], file);
  console.log(`Proved: ${file}`);
});
