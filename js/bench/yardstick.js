// On a shared machine a core runs at half speed for seconds at a time. A row that is measured wholly
// within such a stretch looks precise, so a fixed piece of work is timed beside each row.
import { p256 } from 'curvecraft';

/** The milliseconds of the first reading, which warms up, of a later one, and of the longest wait. */
const [WARM_UP, READING, PATIENCE] = [100, 3, 10_000];

/** @type {import('curvecraft').KeyPair | undefined} */
let keys;

/** The microseconds that the fixed work takes now. @returns {number} */
function read(milliseconds = READING) {
  if (!keys) {
    keys = p256.keygen();
    read(WARM_UP);
  }
  const start = performance.now();
  let calls = 0;
  for (; performance.now() - start < milliseconds; calls++)
    p256.ecdh(keys.secretKey, keys.publicKey);
  return (1000 * (performance.now() - start)) / calls;
}

/**
 * The answer of a race. With `quiet`, it first waits for the yardstick to take no longer than that,
 * and adds its median time during the race.
 * @param {import('curvecraft/bench').Trial<import('curvecraft/bench').Standings>} trial
 * @param {import('./contest.js').Effort} effort
 * @returns {Promise<import('curvecraft/bench').Standings & { yardstick?: number }>}
 */
export async function finish(trial, { budget, quiet }) {
  if (quiet === undefined) return trial.finish(budget);
  const deadline = performance.now() + PATIENCE;
  while (Math.max(read(), read()) > quiet && performance.now() < deadline);
  const readings = [read()];
  const answers = [];
  for await (const standings of trial.measure(budget)) {
    answers.push(standings);
    readings.push(read());
  }
  const yardstick = readings.sort((a, b) => a - b)[readings.length >> 1];
  return { ...answers[answers.length - 1], yardstick };
}
