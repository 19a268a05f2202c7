import { signOnce } from '../sign.js';
import { outcome, report } from './report.js';

outcome(signOnce).then(report);
