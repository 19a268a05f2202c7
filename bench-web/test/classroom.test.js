import { expect, test } from 'vitest';
import { describePage, eventually, visit } from './visit.js';

describePage('the classroom', ['lab'], () => {
  test('p, a and b give the points, the order and a generator', async () => {
    const tab = await visit('#classroom');
    const { view } = tab;
    const type = (label, text) => view.getByLabel(label, { exact: true }).fill(text);
    const facts = () => view.locator('.readout').first().locator('dd').allTextContents();
    await eventually(facts).toEqual(['19', 'G = (0, 6)', 'n = 19, h = 1']);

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
    await type('The prime p', '1048571');
    await view.getByText('too many to draw').waitFor();
    await tab.expectToFitPhone();
  });

  test("it follows the signature in Paar and Pelzl's Understanding Cryptography", async () => {
    const { view, press } = await visit('#classroom?g=5,1');
    const steps = () => view.locator('.readout').last().locator('dd').allTextContents();
    await eventually(steps).toEqual(['Q = 7G = (0, 6)']);
    await press('Next');
    expect((await steps())[1]).toBe('R = 10G = (7, 11)');
    await press('Show all');
    expect((await steps()).slice(3)).toEqual([
      'k⁻¹ = 2, as 10·2 ≡ 1',
      's = 2·(7 + 7·7) mod 19 = 17',
      '(7, 17)',
      'w = 9, as 17·9 ≡ 1',
      'u₁ = 7·9 mod 19 = 6, u₂ = 7·9 mod 19 = 6',
      'P = 6G + 6Q = (7, 11)',
      '7 mod 19 = 7: valid',
    ]);
    await view.getByLabel('The nonce k').fill('7');
    await view.getByText('when r or s is 0: choose another').waitFor();
    expect(await steps()).toEqual([]);
  });
});
