// The host of workerd and of edge runtimes. Their requests share an isolate, but none may wake
// another, and the tasks of one that has ended are dropped.
import type { BackendChoice } from './core.js';

/** Always WebAssembly. */
export function chooseBackend(_service: number): BackendChoice {
  return {};
}

/**
 * Lets the event loop run. A message would arrive there with no turn of the loop, and the clock
 * moves only as far as the timers that fire, so one of zero would keep all others waiting.
 */
export function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 1));
}

/** Whether calls from different tasks may share a batch. */
export const sharesAcrossTasks: boolean = false;
