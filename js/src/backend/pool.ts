// Shares Node's thread pool among all calls, and keeps one thread free for file and DNS calls.
import { Queue } from '../queue.js';
import type { Pool } from './core.js';
import { variable } from './environment.js';

const MAX_POOL_SIZE = 1024;

const waiting = /* @__PURE__ */ new Queue<() => void>();
/** The requests that the addon is answering for this Worker. It alone ends them, so no caller can keep a thread. */
let running = 0;

/** Reads `UV_THREADPOOL_SIZE` as libuv does. */
function poolSize(): number {
  const size = Number.parseInt(variable('UV_THREADPOOL_SIZE') ?? '4', 10) || 1;
  return size < 0 ? MAX_POOL_SIZE : Math.min(size, MAX_POOL_SIZE);
}

/** The pool on which `callAsync` works, unless it has no thread to spare. */
export function createPool(
  callAsync: (
    threads: number,
    request: Uint8Array,
    table?: Uint8Array,
  ) => Promise<Uint8Array> | null,
): Pool | undefined {
  const threads = poolSize() - 1;
  function admit(): void {
    while (running < threads && !waiting.isEmpty) waiting.shift()?.();
  }
  function release(): void {
    running--;
    admit();
  }
  const answer: Pool['answer'] = (write) =>
    new Promise((resolve, reject) => {
      waiting.push(() => {
        try {
          let pending: Promise<Uint8Array> | undefined;
          write((request, table) => {
            pending = callAsync(threads, request, table) ?? undefined;
            if (!pending) return;
            pending.then(release, release);
            running++;
          });
          resolve(pending);
        } catch (error) {
          reject(error);
        }
      });
      admit();
    });
  return threads > 0 ? { threads, answer } : undefined;
}
