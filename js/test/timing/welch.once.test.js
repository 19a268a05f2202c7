import { expect, test } from 'vitest';
import { seeded, times } from '../support/bytes.js';
import { compare, welch } from './welch.js';

test("Welch's t of two small samples", () => {
  // The means are 2 and 6 and the variances 1 and 4, so t = −4/√(5/3).
  expect(welch([1, 2, 3], [4, 6, 8]).t).toBeCloseTo(-4 / Math.sqrt(5 / 3));
});

test('cropping finds a shift of 1% under outliers that hide it, and none where there is none', () => {
  const random = seeded('noise');
  const sample = (base) =>
    times(5000, () => base + random.index(50) + (random.index(50) ? 0 : random.index(1e6)));
  const [plain, same, shifted] = [1000, 1000, 1010].map(sample);
  expect(Math.abs(welch(plain, shifted).t)).toBeLessThan(4);
  expect(compare(plain, shifted).t).toBeGreaterThan(10);
  expect(compare(plain, same).t).toBeLessThan(4);
});
