// The experiments run, and their counts, which no timer disturbs, are what the docs say.
import { judge, papers, runPaper } from 'curvecraft/lab';
import { expect, it } from 'vitest';
import { expectRejection } from '../support/errors.js';
import { describeLab } from './support.js';

/** A row of each paper, and the bounds of its ratio of counts. */
const SPOTS = {
  brumley: ['ECDSA signing: kG', 'b283', 'λ, wNAF', 3, 4.5],
  'gueron-krasnov': ['Booth windows', 'p256', 'kG, table of 7', 4, 6],
  king: ['Pipelining', 'k163', 'lopez-dahab, pipelined', 1.1, 1.2],
  atay: ['Doubling, tuned field', 'p256', 'modified-jacobian', 2.87, 2.88],
  ternary: [
    'Full-size scalars, projective coordinates',
    'curve1174',
    'balanced-ternary',
    0.95,
    1.02,
  ],
};

describeLab('runPaper', () => {
  it.each(papers)('measures every row of $id', async ({ id }) => {
    const rows = [];
    for await (const row of runPaper(id, { milliseconds: 0.01 })) rows.push(row);
    expect(rows.map(({ done, total }) => [done, total])).toEqual(
      rows.map((_, i) => [i + 1, rows.length]),
    );
    const ratios = rows.flatMap(({ timeRatio, countRatio }) => [timeRatio, countRatio]);
    expect(ratios.filter((ratio) => !(ratio > 0 && ratio < Infinity))).toEqual([]);
    // One round proves nothing, and every comparison that a verdict counts has an outcome to show.
    for (const { outcome, experiments } of judge(rows).filter((each) => each.experiments.length)) {
      expect(outcome).toBe('not settled');
      for (const name of experiments)
        expect(rows.some((row) => row.experiment === name && row.outcome)).toBe(true);
    }

    const [low, high] = SPOTS[id].slice(3);
    const { countRatio } = rows.find(
      (row) => `${[row.experiment, row.curve, row.candidate.label]}` === `${SPOTS[id].slice(0, 3)}`,
    );
    expect(countRatio).toBeGreaterThan(low);
    expect(countRatio).toBeLessThan(high);
  });

  it('stops at a signal', async () => {
    const controller = new AbortController();
    let last;
    for await (last of runPaper('king', { milliseconds: 1, signal: controller.signal }))
      controller.abort();
    expect(last.done).toBe(1);
  });

  it('refuses bad arguments', async () => {
    for (const args of [['fermat'], ['king', { milliseconds: 0 }], ['king', { signal: 1 }]]) {
      await expectRejection(() => runPaper(...args).next(), 'INVALID_ARGUMENT');
    }
  });
});
