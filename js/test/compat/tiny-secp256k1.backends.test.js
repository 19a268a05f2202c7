import * as ours from 'curvecraft/compat/tiny-secp256k1';
import * as theirs from 'tiny-secp256k1';
import { describe, expect, test } from 'vitest';
import { concat, seeded, times, toBytes } from '../support/bytes.js';
import { exported, isBuilt } from '../support/curves.js';
import { expectSame, pick, plain } from './compare.js';

/** Each function's kinds of argument. */
const PARAMETERS = {
  isPoint: 'point',
  isPointCompressed: 'point',
  isXOnlyPoint: 'x',
  isPrivate: 'scalar',
  pointAdd: 'point point flag',
  pointAddScalar: 'point scalar flag',
  pointCompress: 'point flag',
  pointFromScalar: 'scalar flag',
  pointMultiply: 'point scalar flag',
  privateAdd: 'scalar scalar',
  privateNegate: 'scalar',
  privateSub: 'scalar scalar',
  recover: 'hash signature id flag',
  sign: 'hash scalar extra',
  signRecoverable: 'hash scalar extra',
  signSchnorr: 'hash scalar extra',
  verify: 'hash point signature flag',
  verifySchnorr: 'hash x signature',
  xOnlyPointAddTweak: 'x scalar',
  xOnlyPointAddTweakCheck: 'x scalar x id',
  xOnlyPointFromPoint: 'point',
  xOnlyPointFromScalar: 'scalar',
};

describe.runIf(isBuilt('secp256k1') && isBuilt('schnorr'))('against tiny-secp256k1', () => {
  const { n } = exported('secp256k1').params;
  const random = seeded('tiny');
  // Few values, so that they often belong together or cancel.
  const keys = [1n, 2n, n - 1n, random.scalar(n)].map((d) => toBytes(d, 32));
  const hashes = [random.bytes(32), new Uint8Array(32).fill(255)];
  const points = keys.flatMap((d) =>
    [true, false].map((short) => theirs.pointFromScalar(d, short)),
  );
  const signatures = keys.flatMap((d) => [
    theirs.sign(hashes[0], d),
    theirs.signSchnorr(hashes[0], d),
  ]);
  const high = signatures.map((rs) =>
    concat(rs.subarray(0, 32), theirs.privateNegate(rs.subarray(32))),
  );
  const zero = new Uint8Array(32);
  const VALUES = {
    scalar: [keys, [zero, toBytes(n, 32), random.bytes(31)]],
    hash: [hashes, [random.bytes(33)]],
    point: [
      points,
      [
        concat([6], points[1].subarray(1)),
        concat([7], points[1].subarray(1)),
        concat([2], zero),
        concat([4], zero, zero),
        Uint8Array.of(0),
        points[0].subarray(1),
      ],
    ],
    x: [points.map((point) => point.slice(1, 33)), [zero, hashes[1], points[0]]],
    signature: [
      [...signatures, ...high, concat(keys[1], keys[0])],
      [concat(zero, zero), concat(hashes[1], keys[0]), concat(toBytes(5n, 32), keys[0]), zero],
    ],
    flag: [[undefined, true, false], [undefined]],
    id: [
      [undefined, 0, 1, 0, 1],
      [2, 3, 4],
    ],
    extra: [[undefined, zero, hashes[0]], [points[0]]],
  };

  test('it has the same exports', () => {
    expect(Object.keys(ours).sort()).toEqual(Object.keys(theirs).sort());
  });

  test.each(Object.entries(PARAMETERS))('%s', (name, kinds) => {
    const draw = (kind) =>
      pick(
        random,
        random.index(40)
          ? VALUES[kind][Number(random.index(7) === 0)]
          : VALUES[kind][0].map((value) => (value?.length ? 'text' : value)),
      );
    const outcomes = times(400, () => {
      const given = kinds.split(' ').map(draw);
      const call = (library) => library[name](...given);
      return expectSame([ours, theirs], call, (error) => `${error}`, `${plain(given)}`);
    });
    expect(new Set(outcomes.map((one) => JSON.stringify(one))).size).toBeGreaterThan(1);
    if (/verify|Check/.test(name)) expect(outcomes).toContain(true);
  });
});
