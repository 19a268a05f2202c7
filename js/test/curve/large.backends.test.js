// Batches of 100,000, on the curve that gets through them soonest.
import { expect, test } from 'vitest';
import { times } from '../support/bytes.js';
import { describeCurves } from '../support/curves.js';
import { batchesOf, signers } from '../support/fixtures.js';
import { unhedged } from '../support/unhedged.js';

const SIZE = 100_000;
/** A prime, so that the pattern never lines up with lanes or chunks. */
const PERIOD = 101;

describeCurves(['secp160r1'], (subject) => {
  const curve = { ...subject.curve, ...unhedged(subject.curve) };
  const batches = batchesOf(signers(subject, PERIOD));
  batches.verify[50] = batches.verify[50].with(1, 'another message');
  batches.ecdh[50] = batches.ecdh[50].with(1, Uint8Array.of(0));

  test.for([
    ['signEach', 'sign'],
    ['verifyEach', 'verify'],
    ['ecdhEachAsync', 'ecdh'],
  ])('%s', async ([each, call]) => {
    const expected = curve[`${call}Each`](batches[call]);
    const results = await curve[each](times(SIZE, (i) => batches[call][i % PERIOD]));
    const same = (a, b) => a === b || Buffer.compare(a, b) === 0;
    expect(results).toHaveLength(SIZE);
    expect(results.findIndex((result, i) => !same(result, expected[i % PERIOD]))).toBe(-1);
  });
});
