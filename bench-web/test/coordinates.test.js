import { execFileSync } from 'node:child_process';
import { listMethods } from 'curvecraft/lab';
import { csvParse } from 'd3-dsv';
import { expect, test } from 'vitest';
import { ROOT } from '../../js/test/support/host.js';
import { describePage, eventually, visit } from './visit.js';

const nameOf = ({ coordinates, multiplier }) => `${coordinates} ${multiplier}`;

describePage('the heat map', ['k163', 'lab'], () => {
  test('it measures every method, and a cell shows its counts and working code', async () => {
    const tab = await visit('#coordinates?curve=k163&window=5');
    const { page, view } = tab;
    await tab.run('Measure');
    const { rows } = JSON.parse(await tab.download('JSON'));
    // ECDH's point has no stored table, so those multipliers would not run.
    const running = listMethods('k163').filter(
      (pair) => !/stored|table|split|comb/.test(pair.multiplier),
    );
    expect(rows.map(nameOf).sort()).toEqual(running.map(nameOf).sort());
    await view.getByRole('button', { name: 'Lambda, Booth table: does not apply' }).waitFor();
    // On this clock all take the same time, so none is the best, and the link names none.
    await view.getByText(`${rows.length} cells (★) tie for the best.`).waitFor();
    await view.getByRole('heading', { name: /: tied for the best$/ }).waitFor();
    expect(await tab.fragment()).toBe('#coordinates?curve=k163&window=5');
    expect(rows.every((row) => row.rounds > 9 && row.speedUpOverTunedLow > 0.99)).toBe(true);
    expect(csvParse(await tab.download('CSV')).map(nameOf)).toEqual(rows.map(nameOf));
    const row = (name) => rows.find((each) => nameOf(each) === name);
    expect(row('affine naf').inv).toBeGreaterThan(200);
    expect(row('lambda tnaf')).toMatchObject({
      window: 5,
      frobenius: expect.toSatisfy((n) => n > 100),
    });
    expect(row('lambda naf')).toMatchObject({ window: null, frobenius: 0 });

    const shown = async () => Number((await tab.table())[1][1].replaceAll(',', ''));
    expect(await shown()).toBe(Number(row('affine naf').medianMicroseconds.toPrecision(3)));
    await view.getByLabel('Operation counts', { exact: true }).first().check();
    await view.getByLabel('Count', { exact: true }).selectOption('inv');
    await eventually(shown).toBe(row('affine naf').inv + row('affine naf').keyCheckInv);
    await view.locator('svg').getByText('Inversions (I) per operation').waitFor();

    await view.getByRole('button', { name: /^López-Dahab, NAF: \d/ }).click();
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('ArrowDown');
    const cell = view.getByRole('region', { name: 'Selected cell' });
    await cell.getByText('Lambda with wNAF').waitFor();
    expect(await tab.fragment()).toBe(
      '#coordinates?curve=k163&window=5&show=counts&count=inv&cell=lambda:wnaf',
    );
    const { mul } = row('lambda wnaf');
    expect(await cell.locator('tbody td').first().textContent()).toBe(mul.toLocaleString('en'));
    const code = await cell.locator('code').textContent();
    expect(code).toContain('window: 5');
    const printed = execFileSync(process.execPath, ['--input-type=module', '--eval', code], {
      cwd: ROOT,
      env: { ...process.env, FORCE_COLOR: '0' },
    });
    // Its key is another, so its count differs a little.
    expect(Number(String(printed).match(/mul: (\d+)/)[1]) / mul).toBeCloseTo(1, 0.6);
    await view.getByLabel('Count', { exact: true }).selectOption('cost');
    await cell.getByText(/^Products per operation/).waitFor();
    await tab.press('Show the best cell');
    await view.getByRole('heading', { name: /τ-NAF: (tied for )?the best$/ }).waitFor();
    expect(await page.evaluate(() => document.activeElement.ariaLabel)).toMatch(
      /τ-NAF: .*the best/,
    );
    await view.getByLabel('Count', { exact: true }).selectOption('triple');
    await view.getByText(/^\d+ cells \(★\) tie for the best/).waitFor();
    await tab.expectToFitPhone();
  });

  test('a choice that does not apply stays, says why, and comes back', async () => {
    const { view, remark } = await visit('#coordinates?curve=k163&field=pipelined');
    const kernel = view.getByLabel('Field kernel');
    await view.getByRole('heading', { name: 'ECDH on K-163' }).waitFor();
    await view.getByLabel('Curve').selectOption('p256');
    expect(await remark('Field kernel')).toMatch(
      /pipelined, which does not apply here \(only for binary/,
    );
    expect(await kernel.locator('option:disabled').count()).toBe(2);
    await view
      .getByRole('button', { name: 'Jacobian, τ-NAF: does not apply', exact: true })
      .waitFor();
    await view.getByLabel('Curve').selectOption('k163');
    await eventually(() => kernel.inputValue()).toBe('pipelined');
  });

  test('a cell that the lab lacks says why', async () => {
    const { view } = await visit('#coordinates');
    for (const [cell, reason] of [
      ['Co-Z, Comb', 'Co-Z takes the ladder alone'],
      ['XYZZ, GLV', 'GLV needs secp256k1'],
      ['XYZZ, Comb', 'ECDH multiplies only the public key'],
    ]) {
      await view.getByRole('button', { name: `${cell}: does not apply` }).click();
      await view.getByText(reason).waitFor();
    }
  });

  test("the counts include the key check that is timed, and King's tables have a price", async () => {
    const tab = await visit('#coordinates?curve=e222&show=counts&count=mul');
    await tab.run('Measure');
    const { rows } = JSON.parse(await tab.download('JSON'));
    const { mul, keyCheckMul } = rows.find((row) => nameOf(row) === 'affine double-add');
    expect(keyCheckMul).toBeGreaterThan(1000);
    expect((await tab.table())[0][1]).toBe((mul + keyCheckMul).toLocaleString('en'));

    const king = await visit('#coordinates?curve=k163&field=pipelined&show=counts');
    await king.view.locator('svg').getByText('table = 0.36 M').waitFor();
  });

  test('keygen is counted on the same keys in every system, and default windows are given', async () => {
    const tab = await visit('#coordinates?curve=k163&operation=keygen');
    await tab.run('Measure');
    const { rows } = JSON.parse(await tab.download('JSON'));
    const wnaf = rows.filter((row) => row.multiplier === 'wnaf');
    expect(wnaf).toHaveLength(5);
    expect(new Set(wnaf.map((row) => `${row.window} ${row.add}`))).toEqual(
      new Set([`4 ${wnaf[0].add}`]),
    );
  });
});

describePage('a heat map of the lab’s own curves', ['lab'], () => {
  test('a noisy map crowns nobody until more rounds settle it', async () => {
    const tab = await visit('#coordinates?curve=e222&operation=keygen&window=3', {
      clock: { noisyUntil: 30_000, noise: 40 },
    });
    await tab.run('Measure');
    await tab.view.getByText(/^Not settled: .* may each be the best/).waitFor();
    expect(await tab.view.locator('svg').getByText('★').count()).toBe(0);
    while (await tab.view.locator('.more').isVisible()) await tab.run(/Measure up to 30.s more/);
    await tab.view.getByText('(★) tie for the best').waitFor();
  });

  test('it fills in as it goes, and a setting never starts a run', async () => {
    const tab = await visit('#coordinates?curve=e222', { clock: { stallAt: 600 } });
    const { page, view, press, status, rows, table } = tab;
    await press('Measure');
    await view.getByText(/^Not settled: only \d+ of \d+ cells/).waitFor();
    await view.getByLabel('Window').selectOption('3');
    await status('Cancelled, since the settings changed');
    expect((await table())[0][1]).toBe('–');
    await view.getByLabel('Window').selectOption('default');
    await status('Ready');
    expect((await rows())[0]).toMatchObject({ curve: 'e222', field: 'portable' });
    expect(await view.locator('.environment').textContent()).toContain('kernels: portable');

    await page.getByRole('link', { name: 'Papers' }).click();
    await press('Run the experiments');
    await status('Measuring');
    await page.getByRole('link', { name: 'Coordinates' }).click();
    await view.getByLabel('Curve').selectOption('curve1174');
    await view.getByRole('heading', { name: 'ECDH on Curve1174' }).waitFor();
    await page.getByRole('link', { name: 'Papers' }).click();
    expect(await view.locator('.status').textContent()).toBe('Measuring');
  });

  test('on a phone, the breakdown of a cell comes into view', async () => {
    const { view } = await visit('#coordinates', { viewport: { width: 375, height: 700 } });
    await view.getByRole('button', { name: 'Affine, NAF: not measured' }).click();
    const { y, height } = await view.getByText('Not measured yet.').boundingBox();
    expect([y > 0, y + height < 701]).toEqual([true, true]);
  });
});

describePage('the heat map of Curve25519', ['x25519', 'lab'], () => {
  test('X25519 runs in each Edwards system, and does not sign', async () => {
    const tab = await visit('#coordinates?curve=x25519&operation=sign');
    expect(await tab.remark('Operation')).toMatch(/Sign, which does not apply/);
    await tab.run('Measure');
    const { rows } = JSON.parse(await tab.download('JSON'));
    expect(rows.filter((row) => row.multiplier === 'ladder').map((row) => row.coordinates)).toEqual(
      ['affine', 'projective', 'extended', 'inverted', 'montgomery'],
    );
  });
});
