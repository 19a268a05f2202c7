// What it takes for a binary field's kernel to be right.
import { Bits, bitsOf, packed } from '../algebra/bits.js';
import { lanesOf } from '../machines/bytes.js';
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

  return (run, isExample) => {
    const [bits, values] = [new Bits(), examples(length)];
    const operands = Array.from({ length: count * arity }, (_, n) => {
      const value = values.next().value;
      return Array.from({ length: room }, (_, i) =>
        isExample || i >= length ? (value >> BigInt(i)) & 1n : 2n << BigInt(n * length + i),
      );
    });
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
    for (const [n, [a, b = a]] of lanesOf(operands, arity).entries()) {
      const place = BigInt(n * room);
      for (const [k, bit] of bitsOf(results[n]).entries()) terms.push([bit, weightOf(k) << place]);
      const [first, second] = [n * arity, n * arity + arity - 1].map((at) => 1 + at * length);
      const weights = powers.map((power) => power << place);
      for (let i = 0; i < length; i++) {
        for (let j = 0; j < length; j++) {
          if (!isExample) add(first + i, second + j, weights[i + j]);
          else if (a[i] && b[j]) add(0, 0, weights[i + j]);
        }
      }
    }
    bits.expand(terms, add);
    const isRight = error.every((row) => row.every((weight) => weight === 0n));
    demand(isRight, 'the result is not right modulo the polynomial');
  };
}
