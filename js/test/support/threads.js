import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

/** Calls `body` in a new thread, where it has only `require` and `input`, and returns its result. */
export async function inNewThread(body, input, options) {
  const program = `const { parentPort, workerData } = require('node:worker_threads');
    Promise.resolve((${body})(require, workerData)).then((result) => parentPort.postMessage(result));`;
  const worker = new Worker(program, { eval: true, workerData: input, ...options });
  const [[result]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
  return result;
}
