// The worker.
import { JobError, messageOf, type Reply } from '../protocol.js';
import { JOBS, type Request } from './jobs.js';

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
