// One signature in each coordinate system of the lab: the same bytes at a different cost.
import assert from 'node:assert/strict';
import { k283, p256 } from 'curvecraft';
import { countOperations, listMethods, withMethod } from 'curvecraft/lab';

const message = 'Signed with curvecraft';

for (const tuned of [p256, k283]) {
  const { secretKey } = tuned.keygen();
  const expected = tuned.sign(message, secretKey);
  const costs = listMethods(tuned)
    .filter(({ multiplier }) => multiplier === 'wnaf')
    .map((method) => {
      const curve = withMethod(tuned, method);
      const sign = () => assert.deepEqual(curve.sign(message, secretKey), expected);
      const { mul, sqr, inv } = countOperations(curve, sign);
      const start = performance.now();
      sign();
      const microseconds = Math.round((performance.now() - start) * 1000);
      return [method.coordinates, { mul, sqr, inv, microseconds }];
    });
  console.log(`\nThe same ${tuned.name} signature by wNAF in each coordinate system:`);
  console.table(Object.fromEntries(costs));
}
