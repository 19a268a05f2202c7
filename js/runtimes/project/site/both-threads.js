import { p256 } from 'curvecraft';
import { signEveryWay } from '../everything.js';
import { outcome, report } from './report.js';

const inWorker = new Promise((resolve) => {
  new Worker('in-worker.js', { type: 'module' }).onmessage = ({ data }) => resolve(data);
});
const main = await outcome(signEveryWay);
report({ main, worker: await inWorker, ready: await outcome(() => p256.ready()) });
