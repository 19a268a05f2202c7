// The worker. Each job's code loads on first use, so a race never waits for the lab.
import { JobError, messageOf, type Reply, type Request } from '../protocol.js';

/** The loader of each function that the page may ask for. */
export const JOBS = {
  race: async () => (await import('./race.js')).race,
  methods: async () => (await import('./grid.js')).methods,
  grid: async () => (await import('./grid.js')).grid,
  papers: async () => (await import('./papers.js')).listPapers,
  experiments: async () => (await import('./papers.js')).experiments,
  makeKeys: async () => (await import('./playground.js')).makeKeys,
  derive: async () => (await import('./playground.js')).derive,
  checkPublicKey: async () => (await import('./playground.js')).checkPublicKey,
  sign: async () => (await import('./playground.js')).sign,
  verify: async () => (await import('./playground.js')).verify,
  agree: async () => (await import('./playground.js')).agree,
  walk: async () => (await import('./walk.js')).walk,
};

const send = (reply: Reply) => postMessage(reply);

addEventListener('message', async ({ data: { id, job, order } }: MessageEvent<Request>) => {
  try {
    const run = (await JOBS[job]()) as (order: unknown, emit: (update: unknown) => void) => unknown;
    send({ id, result: await run(order, (update) => send({ id, update })) });
  } catch (error) {
    const input = error instanceof JobError ? error.input : undefined;
    send({ id, error: messageOf(error), input });
  }
});
