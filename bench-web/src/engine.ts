// The page's end of the protocol.
import { type Emit, JobError, NO_DOWNLOAD, type Reply } from './protocol.js';
import type { Job, OrderOf, ResultOf, UpdateOf } from './worker/jobs.js';

/** A worker, which starts with the first job. */
export class Engine {
  #worker: Worker | undefined;
  #listeners = new Map<number, (reply: Reply) => void>();
  #lastId = 0;

  /** Runs a job. Rejects with a `JobError`. */
  call<J extends Job>(job: J, order: OrderOf<J>, onUpdate?: Emit<UpdateOf<J>>) {
    return new Promise<ResultOf<J>>((resolve, reject) => {
      const id = ++this.#lastId;
      this.#listeners.set(id, (reply) => {
        if ('update' in reply) return onUpdate?.(reply.update as UpdateOf<J>);
        this.#listeners.delete(id);
        if ('result' in reply) resolve(reply.result as ResultOf<J>);
        else reject(new JobError(reply.error, reply.input, reply.curve));
        // A worker may remember a failed import, so the next job gets a new one.
        if ('error' in reply && reply.error === NO_DOWNLOAD) this.stop(NO_DOWNLOAD);
      });
      this.#worker ??= this.#start();
      this.#worker.postMessage({ id, job, order });
    });
  }

  /** Ends the worker at once, in mid-computation too. Unfinished jobs reject with `reason`. */
  stop(reason = 'stopped') {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const [id, listen] of this.#listeners) listen({ id, error: reason });
  }

  #start() {
    const worker = new Worker(new URL('./worker/main.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#listeners.get(data.id)?.(data);
    worker.onerror = ({ message }) => this.stop(message || NO_DOWNLOAD);
    return worker;
  }
}

/** The worker for short jobs. Each benchmark gets one of its own. */
export const helper = new Engine();
