// Trials of methods, on a clock that only counts its readings, so that every call takes the same time.
import { p256 } from 'curvecraft';
import { e222, methodTrial } from 'curvecraft/lab';
import { expect, it } from 'vitest';
import { isBuilt } from '../support/curves.js';
import { expectRejection } from '../support/errors.js';
import { describeLab } from './support.js';

const METHODS = [
  { coordinates: 'projective', multiplier: 'wnaf' },
  { coordinates: 'projective', multiplier: 'stored-binary' },
];

function even() {
  let readings = 0;
  return { clock: () => readings++ };
}

describeLab('methodTrial', () => {
  it.runIf(isBuilt('p256'))('finds a tie, and times the tuned path beside it', async () => {
    const trial = await methodTrial(p256, 'sign', METHODS, even());
    const { methods, best, tuned } = await trial.finish();
    expect([best.outcome, best.members.toSorted(), trial.isSettled]).toEqual(['tie', [0, 1], true]);
    expect(methods.map(({ overTuned }) => overTuned.relation)).toEqual(['tie', 'tie']);
    expect(tuned / methods[0].microseconds).toBeCloseTo(1, 1);
    expect(methods[1].counts).toMatchObject({ double: 0, precomputation: { double: 255 } });
  });

  it.each(['keygen', 'ecdh'])('counts %s the same in every run', async (operation) => {
    const run = async () =>
      (await methodTrial(e222, operation, METHODS, { turn: 0.01 })).finish(0.01);
    const [first, second] = [await run(), await run()];
    expect(first).not.toHaveProperty('tuned');
    expect(first.best.outcome).toBe('not settled');
    expect(first.methods[0].counts.mul).toBeGreaterThan(500);
    expect(second.methods.map(({ counts }) => counts)).toEqual(
      first.methods.map(({ counts }) => counts),
    );
  });

  it('refuses bad arguments', async () => {
    for (const args of [
      ['p256', 'fly', METHODS],
      ['p256', 'sign', []],
      [null, 'sign', METHODS],
    ])
      await expectRejection(() => methodTrial(...args), 'INVALID_ARGUMENT');
  });
});
