// One thread of the soak: it makes mixed calls, or it starts a long batch and waits to be ended.
import { parentPort, workerData } from 'node:worker_threads';
import { getCurve } from 'curvecraft';
import { times } from '../support/bytes.js';
import { mixer } from './mix.js';

const { names, seed, calls, doomed } = workerData;

if (doomed) {
  const curve = getCurve(names[0]);
  const { secretKey, publicKey } = curve.keygen();
  const pending = curve.ecdhEachAsync(times(200_000, () => [secretKey, publicKey]));
  setTimeout(() => parentPort.postMessage('under way'), 5);
  await pending;
} else {
  await mixer(names, seed)(calls);
}
parentPort.postMessage('done');
