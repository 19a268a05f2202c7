// The groups that can be hashed to, each beside its twin in @noble/curves.
import { ed448_hasher } from '@noble/curves/ed448.js';
import * as ed from '@noble/curves/ed25519.js';
import * as nist from '@noble/curves/nist.js';
import { secp256k1_hasher } from '@noble/curves/secp256k1.js';
import { groupOf } from 'curvecraft/group';
import { describe } from 'vitest';
import { toBytes } from '../support/bytes.js';
import { exported, isBuilt } from '../support/curves.js';

const NOBLE = { ...nist, ...ed, ed448_hasher, secp256k1_hasher };

export const EDWARDS = ['ed25519', 'ed448', 'ristretto255'];
export const HASHED = ['p256', 'p384', 'p521', 'secp256k1', ...EDWARDS];

/** A suite for each of these groups that is built. */
export function describeGroups(names, suite) {
  for (const name of names) {
    if (!isBuilt(name)) describe.skip(`${name} is not built`, () => {});
    else describe(name, () => suite(peerOf(name)));
  }
}

function peerOf(name) {
  const [curve, hasher] = [exported(name), NOBLE[`${name}_hasher`]];
  const { Point } = hasher;
  const n = Point.Fn.ORDER;
  const length = curve.lengths?.secretKey ?? 32;
  return {
    name,
    n,
    Point,
    hasher,
    oprf: NOBLE[`${name}_oprf`],
    group: curve.scalars ? curve : groupOf(curve),
    /** Our bytes for a point of theirs. */
    bytesOf: (point) => point.toBytes(false),
    scalar(k) {
      const bytes = toBytes(((k % n) + n) % n, length);
      return EDWARDS.includes(name) ? bytes.reverse() : bytes;
    },
  };
}
