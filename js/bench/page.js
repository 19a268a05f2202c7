// The benchmark's side in a browser, on its main thread.
import { contest } from './contest.js';
import { nobleCalls } from './noble.js';
import { peerTasks } from './tasks.js';
import { webCryptoTasks } from './webcrypto.js';

/** @param {import('./contest.js').Order} order */
export async function measure(order) {
  const noble = nobleCalls(order.name);
  /** @type {Parameters<typeof contest>[1]} */
  const peers = [
    ['WebCrypto', await webCryptoTasks(order.name)],
    ['@noble/curves', noble ? peerTasks(noble) : {}],
  ];
  const results = [];
  for await (const result of contest(order, peers)) results.push(result);
  return results;
}
