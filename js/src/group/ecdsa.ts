// ECDSA from the calls of a group, where a curve's own `sign` will not do: with a nonce that the
// caller chose, or on SM2's curve. The curve is a prime one, and digests are already cut to its order.

import type { Group } from '../api/group-types.js';
import type { Bytes } from '../bytes.js';

const isZero = (bytes: Uint8Array): boolean => bytes.every((byte) => byte === 0);
const isSame = (a: Uint8Array, b: Uint8Array): boolean => a.every((byte, i) => byte === b[i]);

/** The `recovered` signature of e with the nonce k, unless its r or s is zero. */
export function signWithNonce(
  { scalars, multiplyBase }: Group,
  e: Uint8Array,
  secretKey: Uint8Array,
  k: Uint8Array,
): Bytes | undefined {
  const point = multiplyBase(k, { compressed: true });
  const r = scalars.reduce(point.subarray(1));
  const [product, inverse] = [scalars.multiply(r, secretKey), scalars.invert(k)];
  const sum = scalars.add(scalars.reduce(e), product);
  const s = scalars.multiply(sum, inverse);
  for (const secret of [product, inverse, sum]) secret.fill(0);
  const id = (point[0] & 1) + (isSame(r, point.subarray(1)) ? 0 : 2);
  return isZero(r) || isZero(s) ? undefined : Uint8Array.of(id, ...r, ...s);
}

/** Whether a `compact` signature, whose r and s are in range, is that of e. */
export function verifyByGroup(
  { scalars, multiplyBase, sumVartime, add }: Group,
  compact: Uint8Array,
  e: Uint8Array,
  publicKey: Uint8Array,
): boolean {
  const half = compact.length / 2;
  const [r, inverse] = [compact.subarray(0, half), scalars.invert(compact.subarray(half))];
  const [u, v] = [scalars.reduce(e), r].map((scalar) => scalars.multiply(scalar, inverse));
  const point = add(multiplyBase(u), sumVartime([publicKey], [v]), { compressed: true });
  return isSame(r, scalars.reduce(point.subarray(1)));
}
