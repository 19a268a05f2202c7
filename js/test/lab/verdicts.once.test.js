import { judge } from 'curvecraft/lab';
import { expect, test } from 'vitest';

const row = (claimed, timeRatio, spread = 1.005, more = {}) => ({
  paper: 'king',
  experiment: 'Pipelining',
  candidate: { label: '' },
  claimed,
  timeRatio,
  timeQuartiles: [timeRatio / spread, timeRatio * spread],
  ...more,
});

test.each([
  ['holds', [row(1.19, 1.15)]],
  ['holds', [row(1.19, 3)]],
  ['holds', [row(0.6, 0.65)]],
  ['holds', [row(null, 1.05)]],
  ['partly holds', [row(1.19, 1.02)]],
  ['partly holds', [row(1.19, 1.2), row(1.19, 1.2), row(1.19, 0.9)]],
  ['does not hold', [row(1.11, 0.99)]],
  ['does not hold', [row(1.15, 0.76)]],
  ['does not hold', [row(0.8, 1.1)]],
  ['does not hold', [row(1.05, 1)]],
  ['too noisy to say', [row(5, 1.5, 1.6)]],
  ['too noisy to say', [row(1.19, 1.1, 1.3)]],
])('%s: case %#', (outcome, rows) => {
  expect(judge(rows)).toMatchObject([{ paper: 'king', outcome, experiments: ['Pipelining'] }]);
});

test.each([
  ['holds', 0.98],
  ['partly holds', 0.9],
  ['does not hold', 1.5],
])('a claimed tie %s at %d', (outcome, ratio) => {
  const tie = row(1.01, ratio, 1.005, { paper: 'brumley', experiment: 'ECDH' });
  expect(judge([tie])).toMatchObject([{ outcome }]);
});

test('a reason has both figures, and a claim without rows gets no verdict', () => {
  expect(judge([row(1.19, 1.02)])[0].reason).toMatch(/1\.02× against the paper’s 1\.19×/);
  expect(judge([row(1.19, 1.02, 1, { experiment: 'Options' })])).toEqual([]);
  expect(() => judge([null])).toThrow(/rows/);
});
