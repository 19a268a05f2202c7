import { papers } from 'curvecraft/lab';
import { expect, test } from 'vitest';
import { describePage, eventually, visit } from './visit.js';

describePage('the papers', ['lab'], () => {
  test('each claim stands beside its measurement', async () => {
    const tab = await visit('#papers');
    const { view } = tab;
    await eventually(() => view.locator('.claim-text').allTextContents()).toEqual(
      papers.map((paper) => paper.claim),
    );
    for (const name of ['Brumley', 'Gueron', 'Atay', 'Ternary'])
      await view.getByLabel(name).uncheck();
    expect(await tab.fragment()).toBe('#papers?papers=king');
    await tab.run('Run the experiments');

    const { rows } = JSON.parse(await tab.download('JSON'));
    await view.getByText(`${rows.length} of ${rows.length} comparisons measured`).waitFor();
    expect(await view.locator('.experiment h3').allTextContents()).toEqual([
      ...new Set(rows.map((row) => row.experiment)),
    ]);
    expect(await view.locator('.verdicts li').allTextContents()).toEqual([
      expect.stringMatching(
        /^(Holds|Partly holds|Does not hold|Too noisy to say): Sharing.*1\.05× to 1\.26×/,
      ),
      expect.stringMatching(/López-Dahab coordinates beat/),
    ]);
    // King's kP in López-Dahab coordinates fell from 3.550 ms to 2.982 ms.
    const [first] = rows;
    expect(first).toMatchObject({ paper: 'king', curve: 'k163', claimedRatio: 3.55 / 2.982 });
    // The ratio is the median over paired rounds, so it is not that of the two median times.
    for (const key of ['timeRatio', 'baselineMicroseconds', 'candidateMicroseconds']) {
      expect(first[key]).toBeGreaterThan(0);
    }
    const [[curve, , , claimed, measured, , verdict]] = await tab.table();
    expect([curve, claimed, verdict]).toEqual(['K-163', '1.19×', first.verdict]);
    expect(Number.parseFloat(measured) / first.timeRatio).toBeCloseTo(1, 0.5);
    await view.locator('svg').getByText('1.19×').first().waitFor();
    await tab.expectToFitPhone();
  });
});
