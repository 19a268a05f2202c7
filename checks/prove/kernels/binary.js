// What it takes for a binary field's kernel to be right.
import { Bits, bitsOf, carrylessProduct, packed } from '../algebra/bits.js';
import { bytesOf, lanesOf, numberIn } from '../machines/bytes.js';
import { demand } from '../refusal.js';
import { bitsIn } from './forms.js';
import { examples } from './search.js';

/**
 * The check that some code does `count` products or squares side by side, modulo `modulus`. Operands
 * and results have a degree below `length`, in whole vectors of 128 bits.
 * @param {bigint} modulus
 * @param {number} length
 * @param {'mul' | 'square'} operation
 * @param {number} count
 * @returns {(run: import('./search.js').Run<Bits>, isExample: boolean) => void}
 */
export function binaryCheck(modulus, length, operation, count) {
  const [degree, room] = [bitsIn(modulus) - 1, 128 * Math.ceil(length / 128)];
  const arity = operation === 'mul' ? 2 : 1;
  const powers = [1n];
  while (powers.length < 2 * length) {
    const next = powers[powers.length - 1] << 1n;
    powers.push(next >> BigInt(degree) ? next ^ modulus : next);
  }
  // A bit of a result past its length gets a weight that nothing can cancel.
  const weightOf = (/** @type {number} */ k) => (k < length ? powers[k] : 1n << BigInt(k));

  /** @type {(run: import('./search.js').Run<Bits>) => boolean} */
  function isRightOnExample(run) {
    const values = examples(length);
    const operands = Array.from({ length: count * arity }, () => values.next().value);
    const results = run(
      new Bits(),
      operands.map((value) => bytesOf(value, room / 8)),
      count,
    );
    return lanesOf(operands, arity).every(([a, b = a], n) => {
      const error = carrylessProduct(a, b) ^ numberIn(results[n]);
      return (
        powers.reduce((sum, power, k) => ((error >> BigInt(k)) & 1n ? sum ^ power : sum), 0n) === 0n
      );
    });
  }

  /** @type {(run: import('./search.js').Run<Bits>) => boolean} */
  function isRight(run) {
    const bits = new Bits();
    const operands = Array.from({ length: count * arity }, (_, n) =>
      Array.from({ length: room }, (_, i) => (i < length ? 2n << BigInt(n * length + i) : 0n)),
    );
    const results = run(bits, operands.map(packed), count);

    /** The coefficient of xᵢ·xⱼ in the results less the goals, for i < j or i = 0. @type {bigint[][]} */
    const error = Array.from({ length: 1 + operands.length * length }, () => []);
    /** @type {(i: number, j: number, weight: bigint) => void} */
    const add = (i, j, weight) => {
      const [row, at] = [error[i === j ? 0 : Math.min(i, j)], Math.max(i, j)];
      while (row.length <= at) row.push(0n);
      row[at] ^= weight;
    };
    /** @type {[import('../algebra/bits.js').Bit, bigint][]} */
    const terms = [];
    for (const [n, result] of results.entries()) {
      const place = BigInt(n * room);
      for (const [k, bit] of bitsOf(result).entries()) terms.push([bit, weightOf(k) << place]);
      const [first, second] = [n * arity, n * arity + arity - 1].map((at) => 1 + at * length);
      const weights = powers.map((power) => power << place);
      for (let i = 0; i < length; i++) {
        // In a square, the terms off the diagonal come twice and cancel.
        if (arity === 1) add(first + i, first + i, weights[2 * i]);
        else for (let j = 0; j < length; j++) add(first + i, second + j, weights[i + j]);
      }
    }
    bits.expand(terms, add);
    return results.length === count && error.every((row) => row.every((weight) => weight === 0n));
  }

  return (run, isExample) =>
    demand(
      (isExample ? isRightOnExample : isRight)(run),
      'the result is not right modulo the polynomial',
    );
}
