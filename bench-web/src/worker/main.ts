// The worker.
import { JobError, messageOf, NO_DOWNLOAD, type Reply } from '../protocol.js';
import { JOBS, type Request } from './jobs.js';

const send = (reply: Reply) => postMessage(reply);

addEventListener('message', async ({ data: { id, job, order } }: MessageEvent<Request>) => {
  try {
    const run = (await JOBS[job]()) as (order: unknown, emit: (update: unknown) => void) => unknown;
    send({ id, result: await run(order, (update) => send({ id, update })) });
  } catch (error) {
    const { input, curve }: Partial<JobError> = error instanceof JobError ? error : {};
    // Each browser has its own words for a failed import.
    const isDownload = error instanceof TypeError && /import.* module/i.test(error.message);
    send({ id, error: isDownload ? NO_DOWNLOAD : messageOf(error), input, curve });
  }
});
