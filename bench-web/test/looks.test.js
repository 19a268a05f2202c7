// What a visitor can see and read, with results on show.
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { describePage, eventually, frames, visit } from './visit.js';

/** Each view's link, and the button that fills it. */
const VIEWS = [
  ['#race?curves=p256&operations=sign&rounds=3', 'Run the race'],
  ['#coordinates?curve=e222&operation=keygen', 'Measure'],
  ['#papers?papers=king', 'Run the experiments'],
  ['#playground'],
  ['#classroom'],
];

async function faultsIn(page) {
  await page.evaluate(axe.source);
  const faults = [];
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    faults.push(...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`));
  }
  return faults;
}

describePage('the look of the page', ['p256', 'lab'], () => {
  test.each(VIEWS)('axe finds no fault in %s, before a run or after', async (link, verb) => {
    const tab = await visit(link);
    await tab.view.locator('.stage svg, .paper:visible').first().waitFor();
    expect(await faultsIn(tab.page)).toEqual([]);
    if (verb) await tab.run(verb);
    await tab.table();
    await tab.expectToFitPhone();
    expect(await faultsIn(tab.page)).toEqual([]);
  });

  test("no column of the race's table is cut off on a wide screen", async () => {
    const tab = await visit('#race?curves=p256&operations=verifyPrepared&rounds=3');
    await tab.run('Run the race');
    await tab.table();
    for (const width of [1280, 1440, 1680, 1920]) {
      await tab.page.setViewportSize({ width, height: 900 });
      await frames(tab.page);
      const excess = (box) => box.scrollWidth - box.clientWidth;
      expect(await tab.view.locator('.scroll').first().evaluate(excess), `${width}`).toBe(0);
    }
  });

  test('on a phone, a table says that it scrolls, and keeps the names of its rows in view', async () => {
    const viewport = { width: 375, height: 700 };
    const race = await visit('#race?curves=p256', { viewport });
    await race.table();
    await race.view.getByText('The table scrolls sideways.').waitFor();
    await race.view.locator('.scroll').evaluate((box) => box.scrollTo(1000, 0));
    const names = await race.view.locator('tbody tr:first-child th').all();
    const [operation, library] = await Promise.all(names.map((name) => name.boundingBox()));
    expect([operation.x > 0, library.x + 1 > operation.x + operation.width]).toEqual([true, true]);

    const classroom = await visit('#classroom?p=97', { viewport });
    await classroom.table();
    await classroom.view.getByText('The table scrolls down.').waitFor();
  });

  test("a whisker stands out from every library's bar, in the light and in the dark", async () => {
    const { page } = await visit('');
    const luminance = async (name) => {
      const read = (key) => getComputedStyle(document.body).getPropertyValue(key).trim();
      const pairs = (await page.evaluate(read, `--${name}`)).match(/\w\w/g);
      const [r, g, b] = pairs.map((pair) => (Number.parseInt(pair, 16) / 255) ** 2.2);
      return 0.05 + 0.2126 * r + 0.7152 * g + 0.0722 * b;
    };
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      for (const bar of [
        'curvecraft',
        'webcrypto',
        'libsodium',
        'tiny-secp256k1',
        'addon',
        'noble',
        'openssl',
      ]) {
        const ratio = (await luminance('ink')) / (await luminance(bar));
        expect(Math.max(ratio, 1 / ratio), `${bar}, ${colorScheme}`).toBeGreaterThan(2.5);
      }
    }
  });

  test('a change of a setting redraws no chart that it leaves as it was', async () => {
    const { page, view } = await visit('#race?curves=p256,p384');
    const chart = await view.locator('.stage svg').first().elementHandle();
    await view.getByLabel('K-283').check();
    await eventually(() => view.locator('.stage svg').count()).toBe(3);
    await frames(page);
    expect(await chart.evaluate((svg) => svg.isConnected)).toBe(true);
  });

  test.each([
    ['#race?operations=', 'Run the race', 'at least one operation'],
    ['#playground', 'Sign', 'Make keys first'],
    ['#playground', 'Agree', 'Make keys first'],
  ])('on a phone, the message of %s after “%s” comes into view', async (link, verb, text) => {
    const viewport = { width: 375, height: 700 };
    const { view, press } = await visit(link, { viewport });
    await press(verb);
    const { y, height } = await view.getByText(text).boundingBox();
    expect([y > 0, y + height < viewport.height]).toEqual([true, true]);
  });
});
