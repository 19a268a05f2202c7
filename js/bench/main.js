// `npm run bench`: curvecraft beside the other libraries that have each curve or scheme.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { fromRoot, readJson, write } from '../../scripts/support/paths.js';
import { main } from '../../scripts/support/process.js';
import { readOptions, USAGE } from './options.js';
import { describeMachine, describeResult, describeScaling, describeStartup } from './print.js';
import { measureStartup } from './startup.js';

/** @returns {import('./report.js').Report} */
function emptyReport() {
  /** @type {(folder: string) => string} */
  const version = (folder) => readJson(fromRoot(folder, 'package.json')).version;
  return {
    format: 'curvecraft-bench',
    version: 1,
    date: new Date().toISOString(),
    machine: {
      cpu: cpus()[0]?.model.trim() ?? 'unknown CPU',
      cores: availableParallelism(),
      platform: `${process.platform}-${process.arch}`,
      node: process.versions.node,
    },
    libraries: {
      curvecraft: version('.'),
      'node:crypto': `OpenSSL ${process.versions.openssl}`,
      '@noble/curves': version('node_modules/@noble/curves'),
      'tiny-secp256k1': version('node_modules/tiny-secp256k1'),
      'sodium-native': version('node_modules/sodium-native'),
      'libsodium-wrappers': version('node_modules/libsodium-wrappers'),
      'sm-crypto': version('node_modules/sm-crypto'),
    },
    results: [],
    scaling: [],
    startup: [],
  };
}

/**
 * Measures one curve in a process of its own, because a process chooses its backend once.
 * @param {import('./worker.js').Order} order
 * @param {string} backend
 * @param {import('./report.js').Report} report
 */
async function measure(order, backend, report) {
  const env = { ...process.env, CURVECRAFT_BACKEND: backend };
  const worker = fork(fromRoot('js/bench/worker.js'), [JSON.stringify(order)], { env });
  worker.on('message', (/** @type {import('./worker.js').Row} */ row) => {
    if ('result' in row) {
      const { result } = row;
      if (result.operation === order.operations[0])
        console.log(`  kernels: ${result.kernels.join(', ')}`);
      report.results.push(result);
      console.log(describeResult(result));
    } else {
      report.scaling.push(row.scaling);
      console.log(describeScaling(row.scaling));
    }
  });
  const [code] = await once(worker, 'close');
  if (code !== 0) throw new Error(`${order.name} did not run on the ${backend} backend`);
}

await main(async () => {
  const { help, json, curves, backends, operations, scaling, startup, effort } = readOptions();
  if (help) return console.log(USAGE);
  const report = emptyReport();
  console.log(describeMachine(report));

  for (const [index, name] of curves.entries()) {
    const heading = `\n[${index + 1}/${curves.length}] ${name}`;
    for (const backend of backends) {
      if (operations.length === 0 && !(scaling && backend === 'native')) continue;
      console.log(`${heading}, ${backend}`);
      await measure({ name, operations, scaling, effort }, backend, report);
    }
    if (startup && name !== 'x25519') {
      console.log(`${heading}, from import to the first signature`);
      const rows = await measureStartup(name, backends, effort.rounds);
      report.startup.push(...rows);
      console.log(rows.map(describeStartup).join('\n'));
    }
  }
  // npm runs a script in the package's root, wherever the command was typed.
  if (json)
    write(resolve(process.env.INIT_CWD ?? '.', json), `${JSON.stringify(report, null, 2)}\n`);
});
