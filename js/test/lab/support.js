// What the lab's tests share.
import { listMethods } from 'curvecraft/lab';
import { describe } from 'vitest';
import { isBuilt } from '../support/curves.js';

/** A suite that is skipped if the build leaves the lab out. */
export const describeLab = describe.skipIf(!isBuilt('lab'));

/** Classroom curves: of prime order, with a large cofactor, over GF(2^4), and an Edwards one. */
export const TINY = {
  p17: { type: 'prime', p: 17n, a: 2n, b: 2n, gx: 5n, gy: 1n, n: 19n, h: 1n },
  p97: { type: 'prime', p: 97n, a: 2n, b: 3n, gx: 3n, gy: 6n, n: 5n, h: 20n },
  gf16: { type: 'binary', poly: 0b10011n, a: 8n, b: 9n, gx: 8n, gy: 1n, n: 11n, h: 2n },
  edwards13: { type: 'edwards', p: 13n, d: 6n, gx: 2n, gy: 5n, n: 3n, h: 4n },
};

/** The coordinate systems of a curve. */
export const systemsOf = (curve) => [
  ...new Set(listMethods(curve).map((pair) => pair.coordinates)),
];

/** The result of a call, or the code and the message of its error. */
export function outcome(call) {
  try {
    return call();
  } catch ({ code, message }) {
    return { code, message };
  }
}
