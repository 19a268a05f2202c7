// Points of Ed25519 that no honest signer makes, and signatures crafted on them, by @noble/curves.
import { ed25519 } from '@noble/curves/ed25519.js';
import { sha512 } from '@noble/hashes/sha2.js';
import { concat, seeded, times, toBigInt, toBytes, utf8 } from '../support/bytes.js';

export const { Point } = ed25519;
export const { p: P, n: N } = Point.CURVE();

export const littleEndian = (number) => toBytes(number, 32).reverse();
const numberOf = (bytes) => toBigInt(bytes.toReversed());

/** The point that ZIP 215 reads in some bytes, if any. */
export function lenient(bytes) {
  try {
    return Point.fromBytes(bytes, true);
  } catch {
    return undefined;
  }
}

/** The eight points of small order, as multiples of one of order 8. */
export const TORSION = (() => {
  const parts = times(40, (y) => lenient(littleEndian(BigInt(y))))
    .filter(Boolean)
    .map((point) => point.multiplyUnsafe(N - 1n).add(point));
  const generator = parts.find((point) => !point.double().double().is0());
  return times(8, (i) => generator.multiplyUnsafe(BigInt(i)));
})();

/** Every encoding that decodes and is not canonical: y from p on, and a sign on x = 0. */
export const NON_CANONICAL = [
  ...times(19, (i) => P + BigInt(i)).flatMap((y) => [y, y + (1n << 255n)]),
  ...[1n, P - 1n].map((y) => y + (1n << 255n)),
]
  .map(littleEndian)
  .filter(lenient);

export const challenge = (r, key, message) => numberOf(sha512(concat(r, key, message))) % N;

/** Whether the equation holds without the cofactor, and with it. */
export function equations(signature, message, key) {
  const [r, s] = [signature.subarray(0, 32), numberOf(signature.subarray(32))];
  const rest = Point.BASE.multiplyUnsafe(s)
    .subtract(lenient(key).multiplyUnsafe(challenge(r, key, message)))
    .subtract(lenient(r));
  return { exact: rest.is0(), cofactored: rest.clearCofactor().is0() };
}

/** Items [signature, message, key] with each odd encoding and each torsion part, as the key and as R. */
export function craftedItems() {
  const random = seeded('crafted');
  const [a, r] = times(2, () => random.scalar(N));
  const withTorsion = (k) => TORSION.map((t) => [k, Point.BASE.multiply(k).add(t).toBytes()]);
  const odd = [...TORSION.map((point) => point.toBytes()), ...NON_CANONICAL].map((bytes) => [
    0n,
    bytes,
  ]);
  const pairs = (keys, commitments) => keys.flatMap((key) => commitments.map((one) => [key, one]));
  return [
    ...pairs(withTorsion(a), withTorsion(r)),
    ...pairs(odd, [withTorsion(r)[0], odd[0], odd[3]]),
    ...pairs(withTorsion(a).slice(0, 2), odd),
  ].map(([[secret, key], [nonce, commitment]], i) => {
    const message = utf8(`item ${i}`);
    const s = (nonce + challenge(commitment, key, message) * secret) % N;
    return [concat(commitment, littleEndian(s)), message, key];
  });
}
