import { signEveryWay } from '../everything.js';
import { outcome } from './report.js';

postMessage(await outcome(signEveryWay));
