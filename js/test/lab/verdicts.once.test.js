import { judge } from 'curvecraft/lab';
import { expect, test } from 'vitest';

const row = (claimed, timeRatio, spread = 1.005, more = {}) => ({
  paper: 'king',
  experiment: 'Pipelining',
  candidate: { label: '' },
  claimed,
  timeRatio,
  timeInterval: [timeRatio / spread, timeRatio * spread],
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
  ['not settled', [row(5, 1.5, 1.6)]],
  ['not settled', [row(1.19, 1.1, 1.3)]],
  ['not settled', [row(1.19, 1.12, 1.01)]],
  ['not settled', [row(1.19, 22, 1, { timeInterval: [0, null] })]],
  // Whichever way the open comparison goes, the claim fares the same.
  ['partly holds', [row(1.19, 1.03), row(1.19, 1.03), row(1.19, 1.1, 1.3)]],
  ['not settled', [row(1.19, 1.2), row(1.19, 1.2), row(1.19, 1.1, 1.3)]],
])('%s: case %#', (outcome, rows) => {
  expect(judge(rows)).toMatchObject([{ paper: 'king', outcome, experiments: ['Pipelining'] }]);
});

test.each([
  ['holds', 0.98],
  ['partly holds', 0.9],
  ['does not hold', 1.5],
  ['not settled', 1.067],
])('a claimed tie %s at %d', (outcome, ratio) => {
  const tie = row(1.01, ratio, 1.005, { paper: 'brumley', experiment: 'ECDH' });
  expect(judge([tie])).toMatchObject([{ outcome }]);
});

test('a verdict that is not settled says what to do', () => {
  expect(judge([row(1.19, 1.12, 1.01)])[0].reason).toMatch(/“partly holds” and “holds”. Measure/);
});

test('a claim that a whole run could not test says why', () => {
  const only = row(2, 2, 1, { paper: 'gueron-krasnov', experiment: 'All against none', total: 1 });
  expect(judge([only])).toMatchObject([
    { outcome: 'holds' },
    { outcome: 'not tested', reason: expect.stringContaining('A browser cannot test it') },
  ]);
  expect(judge([{ ...only, total: 2 }])).toHaveLength(1);
});

test('a reason has both figures, and a claim without rows gets no verdict', () => {
  expect(judge([row(1.19, 1.02)])[0].reason).toMatch(/1\.02× against the paper’s 1\.19×/);
  expect(judge([row(1.19, 1.02, 1, { experiment: 'Options' })])).toEqual([]);
  expect(() => judge([null])).toThrow(/rows/);
});
