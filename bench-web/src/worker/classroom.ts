// A curve from its equation, and every number of a signature on it.

import { toHex } from '@exodus/bytes/hex.js';
import { CurvecraftError } from 'curvecraft';
import { defineCurve, type LabCurve, ready } from 'curvecraft/lab';
import { readHex } from './hex.js';
import { locate, survey } from './survey.js';

/** The points of a larger field are too many to draw. */
const MAX_DRAWN = 2000;

/** y² = x³ + ax + b modulo p, with a generator unless that is to be found. */
export interface Equation {
  p: number;
  a: number;
  b: number;
  generator: [number, number] | undefined;
}

/** What `work` gives, or else the lab's reason for refusing. */
async function unlessRefused<T>(work: () => T): Promise<T | { refusal: string }> {
  await ready();
  try {
    return work();
  } catch (error) {
    if (!(error instanceof CurvecraftError && /^INVALID|^UNSUPPORTED/.test(error.code)))
      throw error;
    return {
      refusal: error.message.replace(/ on custom$/, '').replace('secretKey', 'the secret key'),
    };
  }
}

function define({ p, a, b, generator }: Equation): LabCurve {
  const [gx, gy] = generator?.map(BigInt) ?? [];
  const coefficients = { p: BigInt(p), a: BigInt(a % p), b: BigInt(b % p) };
  return defineCurve({ type: 'prime', ...coefficients, ...(generator && { gx, gy }) });
}

/** The group of a curve, with its points if they are few enough. */
export const group = (equation: Equation) =>
  unlessRefused(() => {
    const curve = define(equation);
    const [n, h] = [curve.params.n, curve.params.h].map(Number);
    const found = equation.p <= MAX_DRAWN && survey(curve);
    const drawn = found && { size: found.size, points: found.points };
    return { n, h, generator: locate(curve.Point.BASE), drawn };
  });

/** The lab's signature of the hash value e by the key d and the nonce k, and what led to it. */
export const signature = ({
  equation,
  ...given
}: { equation: Equation } & Record<'d' | 'e' | 'k', number>) =>
  unlessRefused(() => {
    const curve = define(equation);
    const { BASE, sum } = curve.Point;
    const n = Number(curve.params.n);
    const [d, e, k] = [given.d % n, given.e % n, given.k % n];
    const hex = (value: bigint, bytes: number) =>
      readHex(value.toString(16).padStart(2 * bytes, '0'));
    const secretKey = hex(BigInt(d), curve.lengths.secretKey);
    // ECDSA takes as many of a digest's first bits as n has.
    const digest = hex(BigInt(e) << BigInt(256 - n.toString(2).length), 32);
    const publicKey = curve.getPublicKey(secretKey);
    const signed = curve.sign(digest, secretKey, { prehashed: true, nonce: BigInt(k) });
    const halves = [signed.subarray(0, secretKey.length), signed.subarray(secretKey.length)];
    const [r, s] = halves.map((half) => Number.parseInt(toHex(half), 16));

    const inverse = (a: number) => {
      let candidate = 1;
      while ((a * candidate) % n !== 1) candidate++;
      return candidate;
    };
    const [key, w] = [curve.Point.fromBytes(publicKey), inverse(s)];
    const [u1, u2] = [(e * w) % n, (r * w) % n];
    return {
      ...{ n, d, e, k, r, s, w, u1, u2, kInverse: inverse(k) },
      Q: locate(key),
      R: locate(BASE.multiply(BigInt(k))),
      P: locate(sum([BASE, key], [u1, u2].map(BigInt))),
      isValid: curve.verify(signed, digest, publicKey, { prehashed: true }),
    };
  });
