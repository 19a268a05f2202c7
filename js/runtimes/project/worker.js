// A Cloudflare Worker.
import { signEveryWay } from './everything.js';

export default { fetch: async () => Response.json(await signEveryWay()) };
