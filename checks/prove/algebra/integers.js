// Integers as polynomials in variables that have ranges. The method is that of Fu, Liu, Shi, Tsai, Wang
// and Yang, "Signed Cryptographic Program Verification with Typed CryptoLine".
//
// Every result is exact for all values of the inputs. What is not understood, such as an overflow,
// becomes a new variable. That variable then fails to cancel, and the proof fails.
import { demand } from '../refusal.js';
import {
  combine,
  commonTwos,
  constant,
  factorsOf,
  mapCoefficients,
  nameOf,
  plus,
  times,
  VARIABLES,
} from './polynomial.js';

/** @typedef {import('./polynomial.js').Polynomial} Polynomial */
/** @typedef {[least: bigint, most: bigint]} Range */
/** @typedef {{ above: Polynomial, shift: bigint }} Fraction The number above/2^shift. */
/**
 * @typedef {object} Variable
 * @property {Range} range
 * @property {Fraction} [equals] For a quotient, its value in inputs and remainders.
 * @property {{ of: Polynomial, bits: number }} [quotient] What it is ⌊of/2^bits⌋ of.
 * @property {{ to: Polynomial, bits: number }} [congruent] What it equals modulo 2^bits.
 */

/** @type {(...numbers: bigint[]) => Range} */
export function hull(...numbers) {
  let [least, most] = [numbers[0], numbers[0]];
  for (const number of numbers) {
    if (number < least) least = number;
    if (number > most) most = number;
  }
  return [least, most];
}

/** @type {(a: Range, b: Range) => Range} */
export const meet = (a, b) => [hull(a[0], b[0])[1], hull(a[1], b[1])[0]];

/** @type {(a: Range, b: Range) => Range} */
export const productOf = (a, b) => hull(...a.flatMap((x) => b.map((y) => x * y)));

/** @type {(inner: Range, outer: Range) => boolean} */
export const isWithin = (inner, outer) => inner[0] >= outer[0] && inner[1] <= outer[1];

/** The integers x for which x·2^shift is in the range. @type {(range: Range, shift: bigint) => Range} */
export const divided = ([least, most], shift) => [-(-least >> shift), most >> shift];

/** @type {(x: Polynomial, bits: number) => Polynomial} */
const wrapped = (x, bits) => mapCoefficients(x, (c) => BigInt.asIntN(bits, c));

/** The variables of one run of a kernel. */
export class Integers {
  /** @type {Variable[]} */
  #variables = [{ range: [1n, 1n] }];
  /** The remainders and quotients so far, by what they are of. @type {Map<string, Polynomial>} */
  #known = new Map();

  /** A new variable. @param {Variable} variable @returns {Polynomial} */
  variable(variable) {
    demand(this.#variables.length < VARIABLES, 'there are too many variables');
    return new Map([[this.#variables.push(variable) - 1, 1n]]);
  }

  /** The range of x, term by term. @param {Polynomial} x @returns {Range} */
  range(x) {
    let [least, most] = [0n, 0n];
    for (const [key, c] of x) {
      const [i, j] = factorsOf(key);
      let [low, high] = this.#variables[j].range;
      if (i) [low, high] = productOf(this.#variables[i].range, [low, high]);
      if (i === j && low < 0n) low = 0n;
      least += c * (c > 0n ? low : high);
      most += c * (c > 0n ? high : low);
    }
    return [least, most];
  }

  /** x with each quotient written out, so that carries cancel. @param {Polynomial} x @returns {Fraction} */
  expand(x) {
    const terms = Array.from(x, ([key, c]) => {
      const itself = { above: new Map([[key, 1n]]), shift: 0n };
      return { c, ...(this.#variables[key]?.equals ?? itself) };
    });
    const [, shift] = hull(0n, ...terms.map((term) => term.shift));
    return { above: combine(terms.map((t) => [t.above, t.c << (shift - t.shift)])), shift };
  }

  /** A closer range, which sees that a row of carries cannot all be full. @param {Polynomial} x */
  closeRange(x) {
    const { above, shift } = this.expand(x);
    return meet(this.range(x), divided(this.range(above), shift));
  }

  /** x modulo 2^bits. @param {Polynomial} x @param {number} bits @returns {Polynomial} */
  low(x, bits) {
    if (bits === 0) return constant(0n);
    const short = wrapped(x, bits);
    const plain = this.#unwrapped(x, bits) ?? this.#unwrapped(short, bits);
    if (plain) return plain;

    // A function of one carry is linear in it.
    const [first, second] = [...x.keys()].filter(Boolean).map((key) => new Map([[key, 1n]]));
    const [least, most] = this.range(first);
    if (!second && most - least === 1n) {
      const [c] = plus(x, -(x.get(0) ?? 0n)).values();
      const [from, to] = [least, most].map((v) => BigInt.asUintN(bits, c * v + (x.get(0) ?? 0n)));
      return plus(constant(from), plus(first, -least), to - from);
    }

    // The middle bits of a word that has been split above them already.
    const [[only, c], ...others] = short;
    const inner = others.length === 0 && c === 1n && this.#variables[only]?.quotient;
    if (inner && this.#known.has(`${nameOf(inner.of)} over ${inner.bits + bits}`)) {
      return this.high(this.low(inner.of, inner.bits + bits), inner.bits);
    }

    const twos = commonTwos(
      Array.from(short, ([key, c]) => (key ? c : 0n)),
      bits,
    );
    if (twos > 0) {
      const above = this.low(
        mapCoefficients(short, (c) => c >> BigInt(twos)),
        bits - twos,
      );
      return plus(constant(BigInt.asUintN(twos, x.get(0) ?? 0n)), above, 1n << BigInt(twos));
    }

    const [residue, ones] = [this.residue(short, bits), (1n << BigInt(bits)) - 1n];
    const key = `${nameOf(residue)} mod ${bits}`;
    const found = this.#unwrapped(residue, bits) ?? this.#known.get(key);
    if (found) return found;
    const complement = wrapped(plus(constant(-1n), residue, -1n), bits);
    const other = this.#known.get(`${nameOf(complement)} mod ${bits}`);
    if (other) return plus(constant(ones), other, -1n);

    const exact =
      this.#unwrapped(short, bits, this.closeRange(short)) ??
      this.#unwrapped(residue, bits, this.closeRange(residue));
    const low = this.variable({
      range: exact ? this.closeRange(exact) : [0n, ones],
      equals: exact && this.expand(exact),
      congruent: { to: residue, bits },
    });
    this.#known.set(key, low);
    return low;
  }

  /** The low bits of x as a signed number. @param {Polynomial} x @param {number} bits */
  signed(x, bits) {
    const half = 1n << BigInt(bits - 1);
    return plus(this.low(plus(x, half), bits), -half);
  }

  /** ⌊x/2^bits⌋. @param {Polynomial} x @param {number} bits @returns {Polynomial} */
  high(x, bits) {
    const [count, whole] = [BigInt(bits), plus(x, this.low(x, bits), -1n)];
    if (commonTwos(whole.values(), bits) === bits) return mapCoefficients(whole, (c) => c >> count);
    const key = `${nameOf(x)} over ${bits}`;
    const known = this.#known.get(key);
    if (known) return known;
    const [{ above, shift }, [least, most]] = [this.expand(whole), this.closeRange(x)];
    const range = meet([least >> count, most >> count], divided(this.range(above), shift + count));
    const high =
      range[0] === range[1]
        ? constant(range[0])
        : this.variable({
            range,
            equals: { above, shift: shift + count },
            quotient: { of: x, bits },
          });
    this.#known.set(key, high);
    return high;
  }

  /**
   * x modulo 2^bits, if no multiple of 2^bits divides its range.
   * @param {Polynomial} x
   * @param {number} bits
   */
  #unwrapped(x, bits, [least, most] = this.range(x)) {
    const count = BigInt(bits);
    return least >> count === most >> count ? plus(x, -((least >> count) << count)) : undefined;
  }

  /**
   * x modulo 2^bits, with each remainder replaced by what it is a remainder of.
   * @param {Polynomial} x
   * @param {number} bits
   * @returns {Polynomial}
   */
  residue(x, bits) {
    let residue = x;
    for (const [key, c] of x) {
      const source = this.#variables[key]?.congruent;
      if (!source || source.bits + commonTwos([c], bits) < bits) continue;
      residue = plus(residue, times(plus(source.to, new Map([[key, 1n]]), -1n), c));
    }
    return residue === x ? x : this.residue(wrapped(residue, bits), bits);
  }
}
