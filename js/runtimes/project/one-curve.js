import { p256 } from 'curvecraft/p256';
import { signEach } from './batches.js';

signEach(p256).then((signed) => console.log(JSON.stringify(signed)));
