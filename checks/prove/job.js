// The proofs about one binary. Each runs on a thread of its own.
import { readFileSync } from 'node:fs';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { addonClaims, readAddon } from './kernels/addon.js';
import { moduleClaims } from './kernels/module.js';
import { rowOf, SHIPPED_ADDON, shippedModule } from './parts.js';
import { verdictOn } from './report.js';
import { proveConstantTime } from './taint/calls.js';

/** @typedef {import('./report.js').Verdict} Verdict */
/** @typedef {{ part: string, module?: string } | { parts: string[], objdump: string }} Job */

/** @type {(job: Job) => Verdict[]} */
function verdictsOf(job) {
  if ('objdump' in job) {
    return addonClaims(job.parts.map(rowOf), readAddon(job.objdump, SHIPPED_ADDON)).map(verdictOn);
  }
  const { part, module = shippedModule(part) } = job;
  const [shipped, bytes] = [shippedModule(part), module].map((path) => readFileSync(path));
  const kernels = moduleClaims(rowOf(part), bytes).map(verdictOn);
  // The package's calls mean nothing on wrong arithmetic.
  if (kernels.some(({ refusal }) => refusal !== undefined)) return kernels;
  return [
    ...kernels,
    verdictOn({ name: 'constant time', prove: () => proveConstantTime(part, shipped, bytes) }),
  ];
}

/** @type {(job: Job) => Promise<Verdict[]>} */
export const onThread = (job) =>
  new Promise((resolve, reject) => {
    new Worker(new URL(import.meta.url), { workerData: { job } })
      .on('message', resolve)
      .on('error', reject)
      .on('exit', () => reject(new Error('its thread ended early')));
  });

if (!isMainThread && workerData?.job) parentPort?.postMessage(verdictsOf(workerData.job));
