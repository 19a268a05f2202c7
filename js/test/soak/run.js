// npm run test:soak -- [--calls N] [CURVE...]
//
// Mixed calls on one thread, then prepared keys made and dropped, then several threads at once.
// Every result must be right, and memory must stay flat.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { getCurve, listCurves } from 'curvecraft';
import { onEachBackend } from '../support/backends.js';
import { times } from '../support/bytes.js';
import { mixer } from './mix.js';
import { SCHEMES } from './schemes.js';

const MB = 2 ** 20;

/** What may be gained after the warm-up. In a million calls it is two bytes a call, and ten. */
const SLACK = { held: 2 * MB, resident: 10 * MB };
/** What dropped tables may occupy before they are collected. A table is up to 256 KB. */
const GARBAGE = 256 * MB;

const { values, positionals } = parseArgs({
  options: { calls: { type: 'string', default: '1000000' } },
  allowPositionals: true,
});
const calls = Number(values.calls);
assert(calls >= 1000, '--calls takes a number from 1000 up');
const names =
  positionals.length > 0
    ? positionals.map((name) => (SCHEMES.includes(name) ? name : getCurve(name).name))
    : [...new Set([...listCurves(), ...SCHEMES])];
const megabytes = (bytes) => `${(bytes / MB).toFixed(1)} MB`;

/** What JavaScript and WebAssembly hold, and what is resident outside JavaScript's own heap. */
async function memory() {
  // The second collection follows the finalizers of the first.
  for (const _ of times(2)) await sleep(20, globalThis.gc());
  const { heapUsed, heapTotal, external, rss } = process.memoryUsage();
  return { held: heapUsed + external, resident: rss - heapTotal };
}

async function mixedCalls(mix) {
  await mix(calls / 4);
  const before = await memory();
  await mix(calls - calls / 4);
  const after = await memory();
  for (const kind of Object.keys(SLACK)) {
    const gain = after[kind] - before[kind];
    console.log(
      `  ${calls} mixed calls: ${megabytes(before[kind])} ${kind}, then ${megabytes(after[kind])}`,
    );
    assert(gain < SLACK[kind], `${kind} memory grew by ${megabytes(gain)}`);
  }
}

/** The loop is synchronous, so no finalizer can be what frees the tables. */
function droppedTables() {
  const curve = getCurve(names[0]);
  const { publicKey } = curve.keygen();
  const before = process.memoryUsage.rss();
  let peak = before;
  for (let i = 0; i < calls / 10; i++) {
    curve.prepare(publicKey);
    peak = Math.max(peak, process.memoryUsage.rss());
  }
  console.log(`  ${calls / 10} prepared keys dropped: at most ${megabytes(peak - before)} more`);
  assert(peak - before < GARBAGE, 'dropped tables are not released');
}

async function threads(mix) {
  const start = (workerData) =>
    new Worker(new URL('worker.js', import.meta.url), {
      workerData: { names, ...workerData },
      execArgv: [],
    });
  const busy = times(3, (i) => once(start({ seed: `thread ${i}`, calls: calls / 50 }), 'message'));
  const doomed = start({ doomed: true });
  assert.deepEqual(await once(doomed, 'message'), ['under way']);
  await doomed.terminate();
  await mix(calls / 50);
  assert.deepEqual((await Promise.all(busy)).flat(), ['done', 'done', 'done']);
  console.log(`  4 threads of ${calls / 50} calls, and one ended during a batch`);
}

await onEachBackend(async (backend) => {
  console.log(`${names.length} curves on ${backend}`);
  const mix = mixer(names, 'soak');
  await mixedCalls(mix);
  droppedTables();
  await threads(mix);
});
