// Bits as polynomials of degree at most two over GF(2).
import { bytesOf, isKnown, lanesOf, numberIn } from '../machines/bytes.js';
import { demand, Refusal } from '../refusal.js';

/** @typedef {import('../machines/bytes.js').Bytes} Bytes */
/** @typedef {bigint} Linear Bit 0 is the constant term, and bit i says whether it has variable i. */
/** @typedef {{ terms: [Bit, Bit], weight: bigint } | { factors: [Linear, Linear], weight: bigint }} Gate */
/** @typedef {Linear | Gate} Bit */

/** @type {(bytes: Bytes) => Bit[]} */
export const bitsOf = (bytes) =>
  bytes.flatMap((byte) =>
    typeof byte === 'number'
      ? Array.from({ length: 8 }, (_, i) => (byte & (1 << i) ? 1n : 0n))
      : /** @type {Bit[]} */ (byte),
  );

/** @type {(bits: Bit[]) => Bytes} */
export const packed = (bits) =>
  lanesOf(bits, 8).map((byte) =>
    byte.every((bit) => bit === 0n || bit === 1n)
      ? byte.reduceRight((high, bit) => 2 * high + Number(bit), 0)
      : byte,
  );

/** @type {(a: bigint, b: bigint) => bigint} */
export function carrylessProduct(a, b) {
  let product = 0n;
  for (const digit of b.toString(2)) product = (product << 1n) ^ (digit === '1' ? a : 0n);
  return product;
}

/** The domain of the binary fields' kernels. */
export class Bits {
  /** Each after those that it is made of. @type {Gate[]} */
  #gates = [];
  /** @type {Map<Linear, number[]>} */
  #variablesOf = new Map();

  /** @param {Gate} gate */
  #add(gate) {
    this.#gates.push(gate);
    return gate;
  }

  /** @param {Bit} a @param {Bit} b @returns {Bit} */
  xor(a, b) {
    if (typeof a === 'bigint' && typeof b === 'bigint') return a ^ b;
    return a === 0n ? b : b === 0n ? a : this.#add({ terms: [a, b], weight: 0n });
  }

  /** @param {Bit} a @param {Bit} b @returns {Bit} */
  and(a, b) {
    if (a === 0n || b === 1n) return a;
    if (b === 0n || a === 1n) return b;
    demand(typeof a === 'bigint' && typeof b === 'bigint', 'a product has a degree above two');
    return this.#add({ factors: [a, b], weight: 0n });
  }

  /** @param {import('../machines/bytes.js').Operation} operation @param {Bytes} a @param {Bytes} b */
  apply(operation, a, b) {
    const [x, y] = [bitsOf(a), bitsOf(b)];
    /** @type {(bit: (a: Bit, b: Bit) => Bit) => Bytes} */
    const pairwise = (bit) => packed(x.map((each, i) => bit(each, y[i])));
    /** @type {(by: bigint | number) => Bytes} */
    const up = (by) => packed(x.map((_, i) => x[i - Number(by)] ?? 0n));
    if (operation === 'xor') return pairwise((a, b) => this.xor(a, b));
    if (operation === 'and') return pairwise((a, b) => this.and(a, b));
    if (operation === 'or') return pairwise((a, b) => this.xor(this.xor(a, b), this.and(a, b)));
    if (operation === 'shl') return up(numberIn(b));
    if (operation === 'shr_u') return up(-numberIn(b));
    if (operation === 'add' && x.every((bit, i) => bit === y[i])) return up(1);
    throw new Refusal(`${operation} has no meaning over GF(2)`);
  }

  /** @returns {never} */
  extend() {
    throw new Refusal('a sign has no meaning over GF(2)');
  }

  /** The carry-less product of two words. @param {Bytes} a @param {Bytes} b */
  carryless(a, b) {
    if (isKnown(a) && isKnown(b))
      return bytesOf(carrylessProduct(numberIn(a), numberIn(b)), 2 * a.length);
    /** @type {Bit[]} */
    const product = Array(16 * a.length).fill(0n);
    const right = bitsOf(b);
    for (const [i, x] of bitsOf(a).entries()) {
      for (const [j, y] of right.entries())
        product[i + j] = this.xor(product[i + j], this.and(x, y));
    }
    return packed(product);
  }

  /** The entry at each index, of a table of 16 that is linear in the index. @param {Bytes} table @param {Bytes} indices */
  lookUp(table, indices) {
    const entries = table.map((entry) => bitsOf([entry]));
    const basis = [1, 2, 4, 8].map((u) => entries[u]);
    /** @type {(index: Bit[]) => Bit[]} */
    const at = (index) =>
      entries[0].map((_, k) =>
        basis.reduce(
          (sum, entry, i) => this.xor(sum, this.and(index[i], entry[k])),
          /** @type {Bit} */ (0n),
        ),
      );
    const isLinear = entries.every((entry, u) =>
      at(bitsOf([u])).every((bit, k) => bit === entry[k]),
    );
    demand(isLinear, 'a table is not linear in its index');
    return lanesOf(bitsOf(indices), 8).flatMap((index) => {
      demand(
        index.slice(4).every((bit) => bit === 0n),
        'an index may lie past its table',
      );
      return packed(at(index));
    });
  }

  /**
   * Expands Σ weight·bit, where a weight is a vector over GF(2), and so uses up the gates. Each weight
   * flows back to the products that it is made of.
   * @param {[Bit, bigint][]} terms
   * @param {(i: number, j: number, weight: bigint) => void} add Takes a term xᵢ·xⱼ, where x₀ is 1.
   */
  expand(terms, add) {
    /** @type {(a: Linear, b: Linear, weight: bigint) => void} */
    const addProduct = (a, b, weight) => {
      for (const i of this.#variables(a)) for (const j of this.#variables(b)) add(i, j, weight);
    };
    /** @type {(bit: Bit, weight: bigint) => void} */
    const pass = (bit, weight) => {
      if (typeof bit === 'bigint') addProduct(1n, bit, weight);
      else bit.weight ^= weight;
    };
    for (const [bit, weight] of terms) pass(bit, weight);
    for (let gate = this.#gates.pop(); gate; gate = this.#gates.pop()) {
      if (gate.weight === 0n) continue;
      if ('factors' in gate) addProduct(...gate.factors, gate.weight);
      else for (const term of gate.terms) pass(term, gate.weight);
    }
  }

  /** @param {Linear} form */
  #variables(form) {
    let list = this.#variablesOf.get(form);
    if (!list) {
      const digits = form.toString(2);
      list = Array.from(digits.matchAll(/1/g), ({ index }) => digits.length - 1 - index);
      this.#variablesOf.set(form, list);
    }
    return list;
  }
}
