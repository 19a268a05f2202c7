// The worker.
import { download, JobError, messageOf, type Reply } from '../protocol.js';
import { JOBS, type Request } from './jobs.js';

const send = (reply: Reply) => postMessage(reply);

addEventListener('message', async ({ data: { id, job, order } }: MessageEvent<Request>) => {
  try {
    const run = (await download<unknown>(JOBS[job])) as (
      order: unknown,
      emit: (update: unknown) => void,
    ) => unknown;
    send({ id, result: await run(order, (update) => send({ id, update })) });
  } catch (error) {
    const { input, curve }: Partial<JobError> = error instanceof JobError ? error : {};
    send({ id, error: messageOf(error), input, curve });
  }
});
