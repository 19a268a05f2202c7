// Worker threads and the thread pool, whose stacks and ends differ from platform to platform.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { times } from '../support/bytes.js';
import { CURVES } from '../support/curves.js';
import { batchesOf, signers } from '../support/fixtures.js';
import { inNewThread } from '../support/threads.js';

/** The longest curve of each family, which needs the most stack. */
const byLength = CURVES.toSorted((a, b) => b.fieldBits - a.fieldBits);
const longest = ['prime', 'binary'].flatMap(
  (type) => byLength.find(({ curve }) => curve.params.type === type) ?? [],
);

for (const subject of longest) {
  const { name, curve } = subject;
  const all = signers(subject, 9);
  const input = { name, items: batchesOf(all).sign };
  const signatures = all.map(({ signature }) => signature);

  test(`${name}: threads that sign at once, each on the pool too, agree`, async () => {
    async function body(require, { name, items }) {
      const curve = require('curvecraft')[name];
      return [
        curve.signEach(items, { extraEntropy: false }),
        await curve.signEachAsync(items, { extraEntropy: false }),
      ];
    }
    const results = await Promise.all(times(3, () => inNewThread(body, input)));
    expect(results).toEqual(times(3, () => [signatures, signatures]));
  });

  test(`${name}: a batch fits in what a thread has left once JavaScript has used its stack`, async () => {
    function body(require, { name, items }) {
      const curve = require('curvecraft')[name];
      curve.signEach(items, { extraEntropy: false });
      function descend() {
        try {
          return descend();
        } catch {
          return curve.signEach(items, { extraEntropy: false });
        }
      }
      return descend();
    }
    const options = { resourceLimits: { stackSizeMb: 0.5 } };
    expect(await inNewThread(body, input, options)).toEqual(signatures);
  });

  test(`${name}: ending threads in mid-batch leaves the process and the pool well`, async () => {
    const busy = `const curve = require('curvecraft').${name};
      const { secretKey, publicKey } = curve.keygen();
      curve.ecdhEachAsync(Array(50_000).fill([secretKey, publicKey]));
      setTimeout(() => require('node:worker_threads').parentPort.postMessage(0), 5);`;
    for (let i = 0; i < 4; i++) {
      const worker = new Worker(busy, { eval: true });
      await once(worker, 'message');
      await worker.terminate();
    }
    expect(await curve.signEachAsync(input.items, { extraEntropy: false })).toEqual(signatures);
  });
}
