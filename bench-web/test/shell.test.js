import { expect, test } from 'vitest';
import { NO_DOWNLOAD } from '../src/protocol.ts';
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
    const { page, view, problem, problems, remark, press } = await visit(
      '#race?curves=k163,<b id=markup>&rounds=%&operations=',
    );
    const go = (hash) => page.evaluate((next) => location.assign(next), hash);
    expect(await problem('Curves')).toContain('“<b id=markup>”');
    expect(await problem('Fewest rounds')).toContain('“%”');
    expect(await checked(view)).toEqual(['k163', '7']);
    expect(await page.locator('#markup').count()).toBe(0);
    await press('Run the race');
    expect(await problem('Operations')).toMatch(/at least one/);

    await go('#coordinates?field=pipelined&window=99&cell=lambda:naf');
    expect(await problem('Window')).toContain('“99”');
    expect(await remark('Field kernel')).toMatch(/pipelined, which does not apply/);
    await view.getByText('“lambda:naf”, which this map lacks').waitFor();
    await go('#playground?curve=__proto__&k=-1');
    expect(await problem('Curve')).toContain('“__proto__”');
    expect(await problem('Multiply G by')).toContain('“-1”');
    await go('#nowhere');
    await page.getByText('no view of this page: “nowhere”').waitFor();
    await go('#race?curve=p256');
    await page.getByText('a setting that this view lacks: “curve”').waitFor();
    await view.getByLabel('K-163').check();
    expect(await problems()).toEqual([]);
  });

  test('a link may spell a name as the page does, and hears of every bad one', async () => {
    const link = '#Race?Curves=P-384, k283,one,two&operations=sign';
    const { page, view, problems } = await visit(link);
    expect(await checked(view)).toEqual(['p384', 'k283', 'sign', '7']);
    expect(await problems()).toEqual([expect.stringContaining('“one” and “two”')]);
    await page.evaluate(() => location.assign('#coordinates?curve=K-283&cell=Lambda:τ-NAF'));
    await view.getByRole('heading', { name: 'Lambda with τ-NAF' }).waitFor();
    expect(await problems()).toEqual([]);
  });

  test('a slow download says so, a failed one says why, and a retry takes that back', async () => {
    const { page, view, press, faults } = await visit('#race');
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    const lab = /assets\/lab-[^/]*\.js$/;
    await page.context().route(lab, (route) => held.then(() => route.abort()));
    await page.getByRole('link', { name: 'Papers' }).click();
    await view.getByText('Loading the lab…').waitFor();
    release();
    const problem = view.getByText('The lab did not load');
    expect(await problem.textContent()).toContain(NO_DOWNLOAD);
    await page.context().unroute(lab);
    await press('Try again');
    await view.locator('.paper').first().waitFor();
    expect(await problem.count()).toBe(0);
    faults.length = 0;
  });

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
