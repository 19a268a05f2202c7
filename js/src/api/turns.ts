let running = 0;
/** A queue in two stacks, since `shift` takes linear time on a long array. */
const arrived: (() => void)[] = [];
let due: (() => void)[] = [];

/**
 * Runs `job` once fewer than `limit` others run. All curves and calls share the count, and take
 * turns in the order in which they came.
 */
export async function inTurn(limit: number, job: () => Promise<void>): Promise<void> {
  if (running < limit) running++;
  else await new Promise<void>((resolve) => arrived.push(resolve));
  try {
    await job();
  } finally {
    if (due.length === 0) due = arrived.splice(0).reverse();
    const next = due.pop();
    if (next) next();
    else running--;
  }
}

/** Lets the event loop run. A message, unlike a timer, is not held back in a hidden tab. */
export function pause(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof MessageChannel !== 'function') return void setTimeout(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}
