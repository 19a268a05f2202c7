// How much the thread pool adds to a batch on the addon.
import { BATCH, batchesOf, makeInputs } from './tasks.js';

/**
 * @param {import('curvecraft').Curve} curve
 * @param {import('./race.js').Effort} effort
 * @returns {AsyncGenerator<import('./report.js').Scaling>}
 */
export async function* measureScaling(curve, { rounds, milliseconds }) {
  const batches = batchesOf(makeInputs(curve, BATCH));
  for (const operation of /** @type {const} */ (['signEach', 'verifyEach', 'ecdhEach'])) {
    if (!curve[operation]) continue;
    /** @type {any[]} */
    const batch = batches[operation];
    // Enough items that starting and draining the pool are a small part of the time.
    const wanted = (4 * milliseconds * (await rate(batch, curve[operation]))) / 1000;
    const items = Array.from({ length: Math.ceil(wanted / BATCH) }, () => batch).flat();
    const pairs = [];
    for (let round = 0; round < rounds; round++) {
      const sync = await rate(items, curve[operation]);
      pairs.push({ sync, async: await rate(items, curve[`${operation}Async`]) });
    }
    // Not the best rounds: on a shared machine, one core is undisturbed more often than all are.
    pairs.sort((a, b) => a.async / a.sync - b.async / b.sync);
    yield { curve: curve.name, operation, items: items.length, ...pairs[rounds >> 1] };
  }
}

/**
 * Items a second.
 * @param {any[]} items
 * @param {(items: any[]) => unknown} call
 */
async function rate(items, call) {
  const start = performance.now();
  await call(items);
  return (items.length * 1000) / (performance.now() - start);
}
