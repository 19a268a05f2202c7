import { expect, test } from 'vitest';
import { describePage, eventually, visit } from './visit.js';

describePage('the classroom', ['lab'], () => {
  test('p, a and b give the points, the order and a generator', async () => {
    const tab = await visit('#classroom');
    const { view } = tab;
    const type = (label, text) => view.getByLabel(label, { exact: true }).fill(text);
    const facts = () => view.locator('.readout').first().locator('dd').allTextContents();
    await eventually(facts).toEqual(['19', 'G = (5, 1)', 'n = 19, h = 1']);

    await type('The prime p', '23');
    await type('a', '1');
    await type('b', '-22');
    await eventually(facts).toEqual(['28', 'G = (5, 4)', 'n = 7, h = 4']);
    await eventually(() => view.locator('.stage circle:has(title)').count()).toBe(28);
    expect((await tab.table()).slice(0, 2)).toEqual([
      ['infinity', '0G'],
      ['(0, 1)', '–'],
    ]);

    await type('The generator G', '(3, 10)');
    await eventually(facts).toEqual(['28', 'G = (3, 10)', 'n = 28, h = 1']);
    await view.getByText('Signatures need an odd prime n').waitFor();
    expect(await tab.fragment()).toBe('#classroom?p=23&a=1&b=-22&g=3,10');

    await type('The prime p', '21');
    await view.getByText('the modulus p is composite').waitFor();
    expect(await facts()).toEqual([]);
    await type('The generator G', '');
    await type('The prime p', '3');
    await view.getByText('needs a prime p of at least 5').waitFor();
    await type('The prime p', '1048571');
    await view.getByText('too many to draw').waitFor();
    await tab.expectToFitPhone();
  });

  test("it follows the signature in Paar and Pelzl's Understanding Cryptography", async () => {
    const { view, press } = await visit('#classroom');
    const steps = () => view.locator('.readout').last().locator('dd').allTextContents();
    await eventually(steps).toEqual(['Q = 7G = (0, 6)']);
    await press('Next');
    expect((await steps())[1]).toBe('R = 10G = (7, 11)');
    await press('Show all');
    expect((await steps()).slice(3)).toEqual([
      'k⁻¹ = 2, as 10·2 ≡ 1',
      'e = 26 mod 19 = 7',
      's = 2·(7 + 7·7) mod 19 = 17',
      '(7, 17)',
      'w = 9, as 17·9 ≡ 1',
      'u₁ = 7·9 mod 19 = 6, u₂ = 7·9 mod 19 = 6',
      'P = 6G + 6Q = (7, 11)',
      '7 mod 19 = 7: valid',
    ]);
  });

  test.each([
    ['k=7', 'r is 0', 'r = 0 mod 19 = 0'],
    ['e=8', 's is 0', 's = 2·(8 + 7·7) mod 19 = 0'],
    ['k=38', 'The nonce k is 0 modulo n', 'k = 38 mod 19 = 0'],
    ['d=19', 'The secret key d is 0 modulo n', 'd = 19 mod 19 = 0'],
  ])('with %s, the steps go as far as the zero, which is named', async (link, failure, last) => {
    const { view } = await visit(`#classroom?${link}`);
    await view.getByText(failure).waitFor();
    expect(await view.locator('.readout dd').last().textContent()).toBe(last);
  });

  test('on a phone, each new step comes into view, and the buttons stay', async () => {
    const { view, press } = await visit('#classroom', { viewport: { width: 375, height: 500 } });
    await view.getByText('Q = 7G').waitFor();
    for (let step = 0; step < 10; step++) await press('Next');
    for (const part of [view.getByText('= 7: valid'), view.getByRole('button', { name: 'Next' })]) {
      const { y, height } = await part.boundingBox();
      expect([y >= 0, y + height <= 500]).toEqual([true, true]);
    }
  });
});
