// A curve from its equation, and every number of a signature on it.
import { CurvecraftError } from 'curvecraft';
import { defineCurve, type LabCurve, ready } from 'curvecraft/lab';
import { locate, survey } from './survey.js';

/** The points of a larger field are too many to draw. */
const MAX_DRAWN = 2000;

/** The curve of Paar and Pelzl's "Understanding Cryptography" has the book's generator by default. */
const TEXTBOOK = { curve: '17,2,2', generator: [5, 1] };

/** y² = x³ + ax + b modulo p, with a generator unless that is to be found. */
export interface Equation {
  p: number;
  a: number;
  b: number;
  generator: [number, number] | undefined;
}

/** The curve, or the reason why there is none. */
async function define({ p, a, b, generator }: Equation): Promise<LabCurve | { refusal: string }> {
  if (p < 5) return { refusal: 'this form of equation needs a prime p of at least 5' };
  const isTextbook = [p, a, b].join() === TEXTBOOK.curve;
  const [gx, gy] = (generator ?? (isTextbook ? TEXTBOOK.generator : [])).map(BigInt);
  const coefficients = { p: BigInt(p), a: BigInt(a % p), b: BigInt(b % p) };
  await ready();
  try {
    return defineCurve({ type: 'prime', ...coefficients, ...(gx !== undefined && { gx, gy }) });
  } catch (error) {
    if (error instanceof CurvecraftError && error.code === 'INVALID_ARGUMENT')
      return { refusal: error.message };
    throw error;
  }
}

/** The group of a curve, with its points if they are few enough. */
export async function group(equation: Equation) {
  const curve = await define(equation);
  if ('refusal' in curve) return curve;
  const [n, h] = [curve.params.n, curve.params.h].map(Number);
  const found = equation.p <= MAX_DRAWN && survey(curve);
  const drawn = found && { size: found.size, points: found.points };
  return { n, h, generator: locate(curve.Point.BASE), drawn };
}

function isOddPrime(n: number): boolean {
  for (let factor = 2; factor * factor <= n; factor++) if (n % factor === 0) return false;
  return n > 2;
}

/** The inverse of a modulo the prime n, or 0 for 0. */
function inverse(a: number, n: number): number {
  let candidate = a === 0 ? 0 : 1;
  while (a !== 0 && (a * candidate) % n !== 1) candidate++;
  return candidate;
}

/**
 * The signature of the hash value e by the key d and the nonce k, and its check. Once one of d, k, r
 * and s is 0, the numbers after it mean nothing.
 */
export async function signature(order: { equation: Equation } & Record<'d' | 'e' | 'k', number>) {
  const { equation, ...given } = order;
  const curve = await define(equation);
  if ('refusal' in curve) return curve;
  const { BASE, sum } = curve.Point;
  const n = Number(curve.params.n);
  if (!isOddPrime(n)) return { refusal: `signatures need an odd prime n, but G has order ${n}` };

  const [d, e, k] = [given.d % n, given.e % n, given.k % n];
  const [key, R] = [BASE.multiply(BigInt(d)), locate(BASE.multiply(BigInt(k)))];
  const [r, kInverse] = [(R?.x ?? 0) % n, inverse(k, n)];
  const s = (kInverse * ((e + r * d) % n)) % n;
  const w = inverse(s, n);
  const [u1, u2] = [(e * w) % n, (r * w) % n];
  const P = locate(sum([BASE, key], [u1, u2].map(BigInt)));
  return { given, n, d, e, k, kInverse, r, s, w, u1, u2, Q: locate(key), R, P };
}
