// One signature in each coordinate system of the lab: the same bytes at a different cost.
import assert from 'node:assert/strict';
import { k283, p256 } from 'curvecraft';
import { countOperations, listMethods, withMethod } from 'curvecraft/lab';

const message = 'Signed with curvecraft';

/** The best of 20 runs, in microseconds. @param {() => unknown} run */
function fastest(run) {
  const times = Array.from({ length: 20 }, () => {
    const start = performance.now();
    run();
    return performance.now() - start;
  });
  return Math.round(Math.min(...times) * 1000);
}

for (const tuned of [p256, k283]) {
  const { secretKey } = tuned.keygen();
  const expected = tuned.sign(message, secretKey, { extraEntropy: false });
  const costs = listMethods(tuned)
    .filter(({ multiplier }) => multiplier === 'wnaf')
    .map((method) => {
      const curve = withMethod(tuned, method);
      const sign = () => curve.sign(message, secretKey);
      assert.deepEqual(sign(), expected);
      const { mul, sqr, inv } = countOperations(curve, sign);
      return [method.coordinates, { mul, sqr, inv, microseconds: fastest(sign) }];
    });
  console.log(`\nThe same ${tuned.name} signature by wNAF in each coordinate system:`);
  console.table(Object.fromEntries(costs));
}
