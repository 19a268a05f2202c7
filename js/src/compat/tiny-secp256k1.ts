// `curvecraft/compat/tiny-secp256k1`: tiny-secp256k1 2, with its results and its errors.
import { schnorr } from '../curves/schnorr.js';
import { secp256k1 as curve } from '../curves/secp256k1.js';
import type { CurvecraftError } from '../errors.js';
import { groupOf } from '../group/index.js';
import {
  expectExtra,
  expectHash,
  expectPrivate,
  expectShape,
  expectSignature,
  expectTweak,
  isBelow,
  isOfLength,
  isZero,
  refusal,
} from './tiny-checks.js';

/** Whether y is odd. */
export type TweakParity = 1 | 0;
export type RecoveryIdType = 0 | 1 | 2 | 3;

export interface XOnlyPointAddTweakResult {
  parity: TweakParity;
  xOnlyPubkey: Uint8Array;
}

export interface RecoverableSignature {
  signature: Uint8Array;
  recoveryId: RecoveryIdType;
}

const group = /* @__PURE__ */ groupOf(curve);

/** Runs `work`, and gives tiny-secp256k1's error for a point that is not on the curve. */
function onPoints<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw (error as CurvecraftError).code === 'INVALID_PUBLIC_KEY' ? refusal('Point') : error;
  }
}

/** A result has the form that was asked for, or else that of the point `like`. */
const form = (compressed: unknown, like?: Uint8Array): { compressed: boolean } => ({
  compressed: compressed === undefined ? like?.length !== 65 : Boolean(compressed),
});

const finite = (point: Uint8Array): Uint8Array | null => (point.length > 1 ? point : null);
const nonzero = (scalar: Uint8Array): Uint8Array | null => (isZero(scalar) ? null : scalar);
const evenPoint = (x: Uint8Array): Uint8Array => Uint8Array.of(2, ...x);

/** There is no context to set up. */
export function __initializeContext(): void {}

export const isPoint = (p: Uint8Array): boolean => curve.isValidPublicKey(p);
export const isPointCompressed = (p: Uint8Array): boolean => isOfLength(p, 33) && isPoint(p);
export const isXOnlyPoint = (p: Uint8Array): boolean => schnorr.isValidPublicKey(p);
export const isPrivate = (d: Uint8Array): boolean => curve.isValidSecretKey(d);

export function pointAdd(pA: Uint8Array, pB: Uint8Array, compressed?: boolean): Uint8Array | null {
  return finite(onPoints(() => group.add(expectShape(pA), expectShape(pB), form(compressed, pA))));
}

export function pointAddScalar(
  p: Uint8Array,
  tweak: Uint8Array,
  compressed?: boolean,
): Uint8Array | null {
  expectShape(p);
  const addend = group.multiplyBase(expectTweak(tweak));
  return finite(onPoints(() => group.add(p, addend, form(compressed, p))));
}

export function pointCompress(p: Uint8Array, compressed?: boolean): Uint8Array {
  return onPoints(() => curve.convertPublicKey(expectShape(p), form(compressed, p)));
}

export function pointFromScalar(d: Uint8Array, compressed?: boolean): Uint8Array | null {
  return curve.getPublicKey(expectPrivate(d), form(compressed));
}

export const xOnlyPointFromScalar = (d: Uint8Array): Uint8Array =>
  schnorr.getPublicKey(expectPrivate(d));
export const xOnlyPointFromPoint = (p: Uint8Array): Uint8Array => pointCompress(p, true).slice(1);

export function pointMultiply(
  p: Uint8Array,
  tweak: Uint8Array,
  compressed?: boolean,
): Uint8Array | null {
  return finite(
    onPoints(() => group.multiply(expectShape(p), expectTweak(tweak), form(compressed, p))),
  );
}

export const privateAdd = (d: Uint8Array, tweak: Uint8Array): Uint8Array | null =>
  nonzero(group.scalars.add(expectPrivate(d), expectTweak(tweak)));

export const privateSub = (d: Uint8Array, tweak: Uint8Array): Uint8Array | null =>
  nonzero(group.scalars.subtract(expectPrivate(d), expectTweak(tweak)));

export const privateNegate = (d: Uint8Array): Uint8Array => group.scalars.negate(expectPrivate(d));

export function xOnlyPointAddTweak(
  p: Uint8Array,
  tweak: Uint8Array,
): XOnlyPointAddTweakResult | null {
  const sum = pointAddScalar(evenPoint(expectShape(p, true)), tweak);
  return sum && { parity: (sum[0] & 1) as TweakParity, xOnlyPubkey: sum.slice(1) };
}

export function xOnlyPointAddTweakCheck(
  point: Uint8Array,
  tweak: Uint8Array,
  resultToCheck: Uint8Array,
  tweakParity?: TweakParity,
): boolean {
  expectShape(point, true);
  expectShape(resultToCheck, true);
  expectTweak(tweak);
  const hasParity = tweakParity !== undefined;
  if (hasParity && tweakParity !== 0 && tweakParity !== 1) throw refusal('Parity (1 | 0)');
  const sum = xOnlyPointAddTweak(point, tweak);
  if (sum?.xOnlyPubkey.every((byte, i) => byte === resultToCheck[i])) {
    return !hasParity || sum.parity === tweakParity;
  }
  if (hasParity && !isXOnlyPoint(resultToCheck)) throw refusal('Point');
  return false;
}

function signAs(
  format: 'compact' | 'recovered',
  h: Uint8Array,
  d: Uint8Array,
  e?: Uint8Array,
): Uint8Array {
  return curve.sign(expectHash(h), expectPrivate(d), {
    prehashed: true,
    format,
    extraEntropy: expectExtra(e) ?? false,
  });
}

export const sign = (h: Uint8Array, d: Uint8Array, e?: Uint8Array): Uint8Array =>
  signAs('compact', h, d, e);

export function signRecoverable(
  h: Uint8Array,
  d: Uint8Array,
  e?: Uint8Array,
): RecoverableSignature {
  const recovered = signAs('recovered', h, d, e);
  return { signature: recovered.slice(1), recoveryId: recovered[0] as RecoveryIdType };
}

export function signSchnorr(h: Uint8Array, d: Uint8Array, e?: Uint8Array): Uint8Array {
  return schnorr.sign(expectHash(h), expectPrivate(d), { extraEntropy: expectExtra(e) ?? false });
}

export function verify(
  h: Uint8Array,
  Q: Uint8Array,
  signature: Uint8Array,
  strict = false,
): boolean {
  expectHash(h);
  expectShape(Q);
  expectSignature(signature);
  return onPoints(() => curve.verify(signature, h, Q, { prehashed: true, lowS: strict === true }));
}

export function verifySchnorr(h: Uint8Array, Q: Uint8Array, signature: Uint8Array): boolean {
  expectHash(h);
  expectShape(Q, true);
  expectSignature(signature);
  return onPoints(() => schnorr.verify(signature, h, Q));
}

export function recover(
  h: Uint8Array,
  signature: Uint8Array,
  recoveryId: RecoveryIdType,
  compressed = false,
): Uint8Array | null {
  expectHash(h);
  const [r, s] = [expectSignature(signature).subarray(0, 32), signature.subarray(32)];
  const badId = (): TypeError => new TypeError('Bad Recovery Id');
  if (![0, 1, 2, 3].includes(recoveryId)) throw badId();
  if (isZero(r) || isZero(s)) throw refusal('Signature');
  if (recoveryId & 2 && !isBelow(r, 'p − n')) throw badId();
  // For the other ids, to recover is to check this.
  if (recoveryId & 2 && !isXOnlyPoint(r)) throw refusal('Signature');
  try {
    const options = { prehashed: true, compressed: Boolean(compressed) };
    return curve.recoverPublicKey(Uint8Array.of(recoveryId, ...signature), h, options);
  } catch (error) {
    if ((error as CurvecraftError).code !== 'INVALID_SIGNATURE') throw error;
    if (isXOnlyPoint(r)) return null;
    throw refusal('Signature');
  }
}
