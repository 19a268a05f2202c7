// Turns of the event loop, one for each caller, so that many calls together block no longer than one.

import { Queue } from '../queue.js';
import { compileAsync } from './compile.js';

/** The shortest WebAssembly module. */
const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];

const waiting = /* @__PURE__ */ new Queue<() => void>();
let turns = 0;
/** Whether this run of synchronous code has asked for a turn. */
let hasAsked = false;

/** Calls `task` in a later turn. Timers will not do: hidden tabs slow them, and tests fake them. */
function later(task: () => void): void {
  if (typeof MessageChannel === 'function') {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      task();
    };
    port2.postMessage(0);
  } else if (typeof WebAssembly === 'object') {
    compileAsync(new Uint8Array(EMPTY_MODULE)).then(task, task);
  } else setTimeout(task);
}

/** Asks for a turn. Of the requests made in one turn, the first to arrive wakes one caller. */
function request(): void {
  const asked = turns;
  later(() => {
    if (asked !== turns) return;
    turns++;
    waiting.shift()?.();
    if (!waiting.isEmpty) request();
  });
}

/**
 * Lets the event loop run. Each run of code asks for a turn itself, so that none depends on one that
 * its host may have ended, as workerd does with a request.
 */
export function pause(): Promise<void> {
  return new Promise((resolve) => {
    if (!hasAsked) {
      request();
      hasAsked = true;
      Promise.resolve().then(() => {
        hasAsked = false;
      });
    }
    waiting.push(resolve);
  });
}
