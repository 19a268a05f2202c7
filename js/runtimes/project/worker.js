// A Cloudflare Worker.
import { p256 } from 'curvecraft/p256';
import { signEveryWay } from './everything.js';

export default {
  async fetch(request) {
    if (!request.url.endsWith('/drop')) return Response.json(await signEveryWay());
    // The request ends, and the host drops the batch.
    p256.signEachAsync(Array(5000).fill(['dropped', p256.keygen().secretKey]));
    return Response.json('dropped');
  },
};
