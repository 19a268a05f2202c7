// How often the one way to measure is wrong, on a simulated clock with seeded noise.
import { raceTasks, rankCosts } from 'curvecraft/bench';
import { describe, expect, test } from 'vitest';
import { machine } from './simulation.js';

/** The clock steps of Chromium, and of Firefox and Safari. */
const STEPS = [0.1, 1];

/** The standings of `runs` races of calls with these times, each on a machine of its own. */
async function races(runs, times, conditions, budget) {
  const all = [];
  for (let seed = 1; seed <= runs; seed++) {
    const { clock, task } = machine(seed, conditions);
    const tasks = times.map((time, i) => task(`${i}`, time));
    all.push(await raceTasks(tasks, { clock, turn: 2 }).finish(budget));
  }
  return all;
}

const share = (all, holds) => all.filter(holds).length / all.length;
const hasWinner = ({ best }) => best.outcome === 'winner';

describe.each(STEPS)('on a busy machine whose clock has steps of %d ms', (step) => {
  test('two equal contestants get a winner in at most 1 run of 20, and mostly tie', async () => {
    const all = await races(60, [0.5, 0.5], { step }, 30_000 * step);
    expect(share(all, hasWinner)).toBeLessThanOrEqual(0.05);
    expect(share(all, ({ best }) => best.outcome === 'tie')).toBeGreaterThan(0.5);
  });

  test('a true gain of 5% is found, and its interval holds it', async () => {
    const all = await races(60, [0.5, 0.525], { step }, 100_000 * step);
    expect(share(all, (each) => hasWinner(each) && each.best.members[0] === '0')).toBeGreaterThan(
      0.9,
    );
    const holds = ({ lanes: [, { lead }] }) => lead.low <= 1.05 && 1.05 <= lead.high;
    expect(share(all, holds)).toBeGreaterThanOrEqual(0.95);
  });
});

test('noise that dwarfs the margins names a winner in at most 1 run of 20', async () => {
  const all = await races(200, [2, 2], { noise: 1 }, 2000);
  expect(share(all, hasWinner)).toBeLessThanOrEqual(0.05);
  expect(share(all, ({ best }) => best.outcome === 'not settled')).toBeGreaterThan(0.9);
});

test('among many equal contestants, all stay in the running in 19 runs of 20', async () => {
  const all = await races(20, Array(12).fill(2), { noise: 0.5 }, 5000);
  expect(share(all, ({ best }) => best.members.length === 12)).toBeGreaterThanOrEqual(0.95);
});

test('a tie has its members, and measuring stops for those that have lost', async () => {
  const [{ best, lanes, isSettled }] = await races(1, [0.5, 1.5, 0.5, 0.8], {}, 60_000);
  expect([isSettled, best.outcome, best.members.toSorted()]).toEqual([true, 'tie', ['0', '2']]);
  expect(lanes.map(({ lead }) => lead?.relation)).toEqual([undefined, 'faster', 'tie', 'faster']);
  expect(2 * lanes[1].time.rounds).toBeLessThan(lanes[2].time.rounds);
});

test('a budget ends a race that is not settled, and more time settles it', async () => {
  const { clock, task } = machine(1);
  const trial = raceTasks([task('a', 0.5), task('b', 0.525)], { clock, turn: 2 });
  const first = await trial.finish(500);
  expect([first.best.outcome, trial.isSettled]).toEqual(['not settled', false]);
  expect(clock()).toBeLessThan(700);
  const second = await trial.finish(60_000);
  expect(second.best).toEqual({ outcome: 'winner', members: ['a'] });
  expect([trial.isSettled, trial.budget]).toEqual([true, 0]);
  expect(clock()).toBeLessThan(30_000);
});

test('`within` goes on until the figures are that precise', async () => {
  const { clock, task } = machine(1, { drift: 1 });
  const options = { clock, turn: 2, within: 0.01 };
  const { lanes } = await raceTasks([task('a', 0.5), task('b', 1)], options).finish(60_000);
  expect(lanes[1].lead.high / lanes[1].lead.low).toBeLessThan(1.021);
});

test.each([0.03, 0.7, 3, 30, 7000])(
  'a call of %d ms is timed to within 1% on steps of 1 ms',
  async (time) => {
    const { clock, task } = machine(1, { step: 1, noise: 0, drift: 1, stalls: 0 });
    const { lanes } = await raceTasks([task('a', time)], { clock }).finish(1e7);
    // Each reading of the simulated clock takes 1/64 of a step.
    expect(Math.abs(lanes[0].time.median / (1000 * (time + 1 / 64)) - 1)).toBeLessThan(0.01);
  },
);

test('a table that is evicted between turns is not rebuilt on the clock', async () => {
  const { clock, pass } = machine(1);
  let cached;
  const task = (name) => ({
    name,
    operations: 1,
    run() {
      pass(cached === name ? 0.5 : 55);
      cached = name;
    },
  });
  const { lanes } = await raceTasks([task('a'), task('b')], { clock }).finish();
  for (const { time } of lanes) expect(time.slowest).toBeLessThan(510);
});

test('counts tie too', () => {
  const rank = (costs) => rankCosts(Object.keys(costs), (name) => costs[name]);
  expect(rank({ a: 0, b: 3, c: 0 })).toEqual({ outcome: 'tie', members: ['a', 'c'] });
  expect(rank({ a: 1005, b: 1000, c: 1020 })).toEqual({ outcome: 'tie', members: ['b', 'a'] });
  expect(rank({ a: 9, b: 8 })).toEqual({ outcome: 'winner', members: ['b'] });
});
