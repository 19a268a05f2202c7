// Polynomials of degree at most two, with integer coefficients. None is changed once it is made.
import { demand } from '../refusal.js';

/**
 * The nonzero coefficient of each monomial. Variables are numbered from 1, and the variable 0 is the
 * number 1. The monomial xᵢ·xⱼ, with i ≤ j, has the key i·VARIABLES + j.
 * @typedef {ReadonlyMap<number, bigint>} Polynomial
 */
export const VARIABLES = 2 ** 20;

/** @type {(key: number) => [number, number]} */
export const factorsOf = (key) => [Math.floor(key / VARIABLES), key % VARIABLES];

/** @type {(value: bigint) => Polynomial} */
export const constant = (value) => new Map(value ? [[0, value]] : []);

/** Its value, if it has no variable. @type {(x: Polynomial) => bigint | undefined} */
export const valueIn = (x) => (x.size === 0 ? 0n : x.size === 1 ? x.get(0) : undefined);

/** @type {(sum: Map<number, bigint>, key: number, term: bigint) => void} */
function accumulate(sum, key, term) {
  const total = (sum.get(key) ?? 0n) + term;
  if (total) sum.set(key, total);
  else sum.delete(key);
}

/** Σ factor·x. @type {(terms: [Polynomial, bigint][]) => Polynomial} */
export function combine(terms) {
  const sum = new Map();
  for (const [x, factor] of terms) for (const [key, c] of x) accumulate(sum, key, c * factor);
  return sum;
}

/** x + factor·y. @type {(x: Polynomial, y: Polynomial | bigint, factor?: bigint) => Polynomial} */
export function plus(x, y, factor = 1n) {
  const sum = new Map(x);
  for (const [key, c] of typeof y === 'bigint' ? constant(y) : y) accumulate(sum, key, c * factor);
  return sum;
}

/** @type {(x: Polynomial, y: Polynomial | bigint) => Polynomial} */
export function times(x, y) {
  if (typeof y === 'bigint') return combine([[x, y]]);
  const product = new Map();
  for (const [left, a] of x) {
    for (const [right, b] of y) {
      const isLow = !left || !right || (left < VARIABLES && right < VARIABLES);
      demand(isLow, 'a product has a degree above two');
      accumulate(product, Math.min(left, right) * VARIABLES + Math.max(left, right), a * b);
    }
  }
  return product;
}

/** @type {(x: Polynomial, change: (coefficient: bigint) => bigint) => Polynomial} */
export function mapCoefficients(x, change) {
  const changed = new Map();
  for (const [key, c] of x) accumulate(changed, key, change(c));
  return changed;
}

/**
 * The exponent, up to `most`, of the highest power of two that divides all these numbers.
 * @type {(numbers: Iterable<bigint>, most: number) => number}
 */
export function commonTwos(numbers, most) {
  let any = 1n << BigInt(most);
  for (const number of numbers) any |= number;
  return (any & -any).toString(2).length - 1;
}

/** A text that equal polynomials share. @type {(x: Polynomial) => string} */
export const nameOf = (x) => [...x].sort(([a], [b]) => a - b).join(' ');
