// The benchmark's side in a browser, on its main thread.
import { webCrypto } from 'curvecraft/bench';
import { contest, exported } from './contest.js';
import { noble } from './peers/noble.js';

/** @param {import('./contest.js').Order} order */
export async function measure(order) {
  const { name } = order;
  const peers = { WebCrypto: await webCrypto(exported(name)), '@noble/curves': noble(name) };
  const results = [];
  for await (const result of contest(order, peers)) results.push(result);
  return results;
}
