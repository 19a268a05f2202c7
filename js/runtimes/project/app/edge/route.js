import { p256 } from 'curvecraft/p256';
import { signEach } from '../../batches.js';

export const runtime = 'edge';

export const GET = async () => Response.json(await signEach(p256));
