import axe from 'axe-core';
import { expect, test } from 'vitest';
import { describePage, eventually, visit } from './visit.js';

const checked = (view) =>
  view.locator('input:checked').evaluateAll((inputs) => inputs.map((input) => input.value));

describePage('the page', ['lab'], () => {
  test('settings live in the URL, through a reload and the back button', async () => {
    const { page, view, fragment } = await visit('#race?curves=p256&operations=sign');
    await view.getByLabel('B-571').check();
    await view.getByLabel('Handshake').press('Space');
    await view.getByLabel('7', { exact: true }).press('ArrowRight');
    const link = '#race?curves=p256,b571&operations=sign,handshake&rounds=21';
    expect(await fragment()).toBe(link);
    await page.reload();
    await page.getByRole('link', { name: 'Papers' }).press('Enter');
    await view.getByRole('heading', { name: 'Do the papers hold up?' }).waitFor();
    expect(await page.getByRole('link', { name: 'Race' }).getAttribute('href')).toBe(link);
    await page.goBack();
    await eventually(() => checked(view)).toEqual(['p256', 'b571', 'sign', 'handshake', '21']);
  });

  test('a bad URL gets a message beside the field, as text', async () => {
    const { page, view, problem, press } = await visit(
      '#race?curves=k163,<b id=markup>&rounds=%&operations=',
    );
    const go = (hash) => page.evaluate((next) => location.assign(next), hash);
    expect(await problem('Curves')).toContain('“<b id=markup>”');
    expect(await problem('Rounds')).toContain('“%”');
    expect(await checked(view)).toEqual(['k163', '7']);
    expect(await page.locator('#markup').count()).toBe(0);
    await press('Run the race');
    expect(await problem('Operations')).toMatch(/at least one/);

    await go('#coordinates?field=pipelined&window=99&cell=lambda:naf');
    expect(await problem('Window')).toContain('“99”');
    expect(await problem('Field kernel')).toMatch(/pipelined does not apply/);
    await view.getByText('“lambda:naf”, which this map lacks').waitFor();
    await go('#playground?curve=__proto__&k=-1');
    expect(await problem('Curve')).toContain('“__proto__”');
    expect(await problem('Multiply G by')).toContain('“-1”');
    await go('#nowhere');
    await page.getByText('no view of this page: “nowhere”').waitFor();
    await go('#race?curve=p256');
    await page.getByText('a setting that this view lacks: “curve”').waitFor();
  });

  test('a link may spell a name as the page does, and hears of every bad one', async () => {
    const { view, problem } = await visit('#race?curves=P-384,one,two&operations=sign');
    expect(await checked(view)).toEqual(['p384', 'sign', '7']);
    expect(await problem('Curves')).toContain('“one” and “two”');
  });

  test('on a phone, a message comes into view', async () => {
    const viewport = { width: 375, height: 700 };
    const { view, press } = await visit('#race?operations=', { viewport });
    await press('Run the race');
    const { y, height } = await view.getByText('at least one operation').boundingBox();
    expect([y > 0, y + height < viewport.height]).toEqual([true, true]);
  });

  test.each(['race', 'coordinates', 'papers', 'playground'])(
    'axe finds no fault in #%s',
    async (id) => {
      const { page, view } = await visit(`#${id}`);
      await view.locator('.stage svg, .paper').first().waitFor();
      await page.evaluate(axe.source);
      for (const colorScheme of ['light', 'dark']) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await page.evaluate(() => globalThis.axe.run());
        expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      }
    },
  );

  test('it follows the system into the dark, and folds its settings on a phone', async () => {
    const { page, view } = await visit('', { viewport: { width: 375, height: 700 } });
    const brightness = () =>
      page.evaluate(() => {
        const { backgroundColor, color } = getComputedStyle(document.body);
        return Number(backgroundColor.match(/\d+/)) - Number(color.match(/\d+/));
      });
    expect(await brightness()).toBeGreaterThan(200);
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await brightness()).toBeLessThan(-200);

    expect(await view.getByLabel('K-163').isVisible()).toBe(false);
    await view.getByText('Settings').press('Enter');
    expect(await view.getByLabel('K-163').isVisible()).toBe(true);
  });
});
