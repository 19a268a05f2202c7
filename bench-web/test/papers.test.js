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

    const all = await tab.rows();
    const [rows, claims] = ['comparison', 'claim'].map((kind) =>
      all.filter((row) => row.kind === kind),
    );
    await view.getByText(`${rows.length} of ${rows.length} comparisons measured`).waitFor();
    expect(await view.locator('.experiment h3').allTextContents()).toEqual([
      ...new Set(rows.map((row) => row.experiment)),
    ]);
    // On this clock both sides take the same time.
    expect(claims.map((row) => row.verdict)).toEqual(['does not hold', 'does not hold']);
    expect(await view.locator('.verdicts li').allTextContents()).toEqual([
      expect.stringMatching(/^Does not hold: Sharing.*1\.00× against the paper’s 1\.05× to 1\.26×/),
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

  test('a verdict that is not settled says what to do, and one that a browser cannot test says so', async () => {
    const tab = await visit('#papers?papers=gueron-krasnov', { clock: { noisyUntil: 8000 } });
    const verdicts = () => tab.view.locator('.verdicts li').allTextContents();
    await tab.run('Run the experiments');
    const [main, , mulx] = await verdicts();
    expect(main).toMatch(/^Not settled: .*Measure for longer/);
    expect(mulx).toMatch(/^Not tested: MULX.*A browser cannot test it/);
    while (await tab.view.locator('.more').isVisible()) await tab.run(/Measure up to/);
    expect((await verdicts())[0]).toMatch(/^Does not hold: /);
  });

  test('a comparison that a verdict counts shows its outcome, though it has no figure', async () => {
    const tab = await visit('#papers?papers=atay', { clock: { stallAt: 1000 } });
    await tab.press('Run the experiments');
    await eventually(async () => (await tab.table())[0].slice(3, 7)).toEqual([
      '–',
      '1.00×',
      '1.00×',
      'does not hold',
    ]);
    await tab.view.getByText('The verdicts need them all.').waitFor();
  });
});
