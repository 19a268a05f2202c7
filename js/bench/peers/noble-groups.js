// The calls of @noble/curves on groups, as `withGroup` has ours: from bytes to bytes.
import { ed448_hasher } from '@noble/curves/ed448.js';
import { ed25519_hasher, ristretto255_hasher, ristretto255_oprf } from '@noble/curves/ed25519.js';
import {
  p256_hasher,
  p256_oprf,
  p384_hasher,
  p384_oprf,
  p521_hasher,
  p521_oprf,
} from '@noble/curves/nist.js';
import { secp256k1_hasher } from '@noble/curves/secp256k1.js';
import { DST } from 'curvecraft/bench';

/** @type {Record<string, [import('@noble/curves/abstract/hash-to-curve.js').H2CHasherBase<any>, (typeof p256_oprf)?] | undefined>} */
const GROUPS = {
  p256: [p256_hasher, p256_oprf],
  p384: [p384_hasher, p384_oprf],
  p521: [p521_hasher, p521_oprf],
  secp256k1: [secp256k1_hasher],
  ed25519: [ed25519_hasher],
  ed448: [ed448_hasher],
  ristretto255: [ristretto255_hasher, ristretto255_oprf],
};

/** Those that it has on a group. @type {(name: string) => Pick<import('curvecraft/bench').Library, 'hashToCurve' | 'multiply' | 'blindEvaluate'> | undefined} */
export function nobleGroup(name) {
  const [hasher, suite] = GROUPS[name] ?? [];
  if (!hasher) return undefined;
  const { Point } = hasher;
  // The scalars of ed448 have a last byte that is always zero, and that it leaves out.
  /** @type {(bytes: Uint8Array) => bigint} */
  const scalarOf = (bytes) => Point.Fn.fromBytes(bytes.subarray(0, Point.Fn.BYTES));
  return {
    hashToCurve: (message) => hasher.hashToCurve(message, { DST }).toBytes(),
    multiply: (point, scalar) => Point.fromBytes(point).multiply(scalarOf(scalar)).toBytes(),
    ...(suite && { blindEvaluate: (blinded, key) => suite.oprf.blindEvaluate(key, blinded) }),
  };
}
