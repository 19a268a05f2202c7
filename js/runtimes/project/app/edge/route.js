import { p256 } from 'curvecraft/p256';
import { abortEarly, signEach } from '../../batches.js';

export const runtime = 'edge';

export async function GET() {
  await abortEarly(p256);
  return Response.json(await signEach(p256));
}
