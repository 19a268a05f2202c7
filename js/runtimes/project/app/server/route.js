import { signEveryWay } from '../../everything.js';

export const GET = async () => Response.json(await signEveryWay());
