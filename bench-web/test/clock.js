/**
 * Gives a worker a clock that moves only when it is read, so that every call seems to take the same
 * time, and no test depends on the machine. It runs in the worker, and so uses nothing from outside.
 *
 * Until `noisyUntil` milliseconds, the clock moves by seeded random amounts below `noise`. From
 * `stallAt` on, the measuring waits for ever, which leaves the page in the middle of a run. The global
 * function `pass` adds time.
 */
export function simulateClock({ noisyUntil = 0, noise = 8, stallAt = Infinity }) {
  let [now, readings, state] = [0, 0, 1];
  performance.now = () => {
    state = (state * 48271) % 2147483647;
    // The first readings show a fine clock. After them one call fills the shortest turn.
    now += ++readings < 40 ? 0.001 : now < noisyUntil ? 2.6 + (state % noise) : 2.6;
    return now;
  };
  globalThis.pass = (milliseconds) => {
    now += milliseconds;
  };
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message) {
    if (now < stallAt) postMessage.call(this, message);
  };
}
