import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromRoot } from '../../../scripts/support/paths.js';
import { standingTable } from '../table.js';

test('SECURITY.md has the table that `npm run prove -- --table` writes', () => {
  expect(readFileSync(fromRoot('SECURITY.md'), 'utf8')).toContain(standingTable());
});
