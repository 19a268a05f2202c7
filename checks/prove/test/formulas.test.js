// Faults planted in the formulas and their bounds, which the proofs must refuse.
import { expect, test } from 'vitest';
import { which } from '../../../scripts/support/process.js';
import { assumptionsOf, formulaProver, lazySumsAreLoose, noOtherLazySum } from '../formulas/run.js';
import { in29Bits } from '../kernels/forms.js';
import { rowOf } from '../parts.js';

test.runIf(which('micromamba'))('each false claim is refused', { timeout: 600_000 }, async () => {
  const verdicts = await (await formulaProver())('planted');
  expect(Object.fromEntries(verdicts.map(({ name, refusal }) => [name, refusal]))).toEqual({
    'a swapped sign': expect.stringContaining('it is wrong where'),
    'a sign swapped for one x': expect.stringContaining('x(2) = 0'),
    'a wrong coefficient': expect.stringContaining('it is wrong where'),
    'a chord called complete': expect.stringContaining('x(1)-x(2) = 0'),
    'a claim about nothing': 'no case can happen',
    'a loose coordinate': expect.stringContaining('out of its bounds'),
    'a loose result': expect.stringContaining('out of its bounds'),
  });
});

test('an Edwards curve whose d is a square is refused', () => {
  expect(assumptionsOf(rowOf('ed25519')).refusal).toBeUndefined();
  expect(assumptionsOf({ ...rowOf('ed25519'), b: '4' }).refusal).toBe('its law is not complete');
});

test('a settled limb that may be one larger is refused', () => {
  const form = in29Bits(2n ** 255n - 19n);
  const [least, most] = form.settled.limb;
  expect(lazySumsAreLoose(form)).toBe(true);
  expect(
    lazySumsAreLoose({ ...form, settled: { ...form.settled, limb: [least, most + 1n] } }),
  ).toBe(false);
});

test('a file with a lazy sum that was not run is refused', () => {
  expect(noOtherLazySum([]).refusal).toMatch(/has one/);
});
