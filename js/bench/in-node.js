// Measures a curve in a process of its own, because a process chooses its backend once.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fromRoot } from '../../scripts/support/paths.js';

/**
 * @param {import('./worker.js').Order} order
 * @param {{ backend: string, kernels?: string, node?: string }} how `node` is the path of a program.
 * @param {(row: import('./worker.js').Row) => void} take
 */
export async function measureInNode(order, { backend, kernels, node }, take) {
  const env = { CURVECRAFT_KERNELS: kernels, ...process.env, CURVECRAFT_BACKEND: backend };
  const options = { env, execPath: node };
  const worker = fork(fromRoot('js/bench/worker.js'), [JSON.stringify(order)], options);
  worker.on('message', take);
  const [code] = await once(worker, 'close');
  if (code !== 0) throw new Error(`${order.name} did not run on the ${backend} backend`);
}
