// `npm run bench:peers`: curvecraft beside the other libraries that have each curve or scheme.
import { resolve } from 'node:path';
import { write } from '../../scripts/support/paths.js';
import { main } from '../../scripts/support/process.js';
import { measureInNode } from './in-node.js';
import { emptyReport } from './machine.js';
import { readOptions, USAGE } from './options.js';
import {
  describeDropIn,
  describeMachine,
  describeResult,
  describeScaling,
  describeStartup,
} from './print.js';
import { measureStartup } from './startup.js';

/**
 * Records a row and prints it.
 * @param {import('./report.js').Report} report
 * @param {import('./worker.js').Row} row
 */
function take(report, row) {
  if ('dropIn' in row) {
    report.dropIns = [...(report.dropIns ?? []), row.dropIn];
    return console.log(describeDropIn(row.dropIn));
  }
  if ('scaling' in row) {
    report.scaling.push(row.scaling);
    return console.log(describeScaling(row.scaling));
  }
  const { curve, backend, kernels } = row.result;
  const isFirst = !report.results.some((old) => old.curve === curve && old.backend === backend);
  if (isFirst) console.log(`  kernels: ${kernels.join(', ')}`);
  report.results.push(row.result);
  console.log(describeResult(row.result));
}

await main(async () => {
  const { help, json, curves, backends, operations, scaling, startup, dropIns, effort } =
    readOptions();
  if (help) return console.log(USAGE);
  const report = emptyReport();
  console.log(describeMachine(report));

  for (const [index, name] of curves.entries()) {
    const heading = `\n[${index + 1}/${curves.length}] ${name}`;
    for (const backend of backends) {
      if (operations.length === 0 && !(scaling && backend === 'native')) continue;
      console.log(`${heading}, ${backend}`);
      await measureInNode({ name, operations, scaling, effort }, { backend }, (row) =>
        take(report, row),
      );
    }
    if (startup && !/^(x\d+|ristretto255)$/.test(name)) {
      console.log(`${heading}, from import to the first signature`);
      const rows = await measureStartup(name, backends, 5);
      report.startup.push(...rows);
      console.log(rows.map(describeStartup).join('\n'));
    }
  }
  for (const backend of dropIns && curves.includes('secp256k1') ? backends : []) {
    console.log(`\nThe drop-ins, ${backend}`);
    const order = { name: 'secp256k1', operations: [], dropIns, effort };
    await measureInNode(order, { backend }, (row) => take(report, row));
  }
  // npm runs a script in the package's root, wherever the command was typed.
  if (json)
    write(resolve(process.env.INIT_CWD ?? '.', json), `${JSON.stringify(report, null, 2)}\n`);
});
