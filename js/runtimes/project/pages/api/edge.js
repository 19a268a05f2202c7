import { p256 } from 'curvecraft/p256';
import { abortEarly, signEach } from '../../batches.js';

export const config = { runtime: 'edge' };

export default async function handler() {
  await abortEarly(p256);
  return Response.json(await signEach(p256));
}
