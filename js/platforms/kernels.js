// The tests that follow run on the addon, with the kernels that this CPU should get.
import { existsSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { CURVES } from '../test/support/curves.js';

test.each(CURVES)('$name is on the addon', ({ curve }) => {
  const { name, kernels } = curve.backend();
  const expected = inject('kernels')?.[curve.params.type] ?? expect.any(String);
  expect([name, kernels[0]]).toEqual(['native', expected]);
});

test('the stack can be measured', () => expect(existsSync(inject('probe'))).toBe(true));
