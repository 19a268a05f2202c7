// Machine words as integers. A word of w bits holds a polynomial modulo 2^w.
import { bytesOf, compute, isKnown, numberIn } from '../machines/bytes.js';
import { demand, Refusal } from '../refusal.js';
import { Integers, isWithin } from './integers.js';
import { commonTwos, constant, factorsOf, plus, times, valueIn } from './polynomial.js';

/** @typedef {import('./polynomial.js').Polynomial} Polynomial */
/** @typedef {import('../machines/bytes.js').Bytes} Bytes */
/** @typedef {{ word: Polynomial, index: number }} Part Byte `index` of a word. */

const BITWISE = ['and', 'or', 'xor'];

/** Whether two bytes are neighbours in one word. @type {(a: Bytes[0], b: Bytes[0]) => boolean} */
function follows(a, b) {
  const [below, above] = /** @type {Part[]} */ ([a, b]);
  return typeof a === 'object' && below.word === above.word && above.index === below.index + 1;
}

const MOST_ASSUMPTIONS = 3;

/** Runs a proof once for each case of the carries that it decides on. @type {(prove: (words: Words) => void) => void} */
export function eachCase(prove) {
  for (let choices = /** @type {boolean[]} */ ([]); ; ) {
    prove(new Words(choices));
    const last = choices.lastIndexOf(false);
    if (last < 0) return;
    choices = [...choices.slice(0, last), true];
  }
}

/** The domain of the prime fields' kernels. */
export class Words extends Integers {
  /** What this run takes to be zero. @type {Polynomial[]} */
  assumedZero = [];
  /** The value that it assumes of some variables. @type {Map<number, bigint>} */
  #assumed = new Map();

  /** @param {boolean[]} choices Its assumptions, in order. Those that it lacks are added as false. */
  constructor(choices) {
    super();
    this.choices = choices;
  }

  /** The value of x, whose variables have two values each, in this run's case. @param {Polynomial} x */
  decide(x) {
    let value = 0n;
    for (const [key, c] of x) {
      const variable = new Map([[key, 1n]]);
      const [least, most] = this.range(variable);
      demand(most - least <= 1n, 'a condition depends on more than carries');
      if (least < most && !this.#assumed.has(key)) {
        demand(this.#assumed.size < MOST_ASSUMPTIONS, 'there are too many cases');
        this.choices[this.#assumed.size] ??= false;
        const chosen = this.choices[this.#assumed.size] ? most : least;
        this.#assumed.set(key, chosen);
        this.assumedZero.push(plus(variable, -chosen));
      }
      value += c * (this.#assumed.get(key) ?? least);
    }
    return value;
  }

  /** @param {Polynomial} word @param {number} size @returns {Bytes} */
  write(word, size) {
    const value = valueIn(word);
    if (value !== undefined) return bytesOf(value, size);
    return Array.from({ length: size }, (_, index) => ({ word, index }));
  }

  /** A polynomial whose lowest bytes these are. @param {Bytes} bytes @returns {Polynomial} */
  read(bytes) {
    if (isKnown(bytes)) return constant(numberIn(bytes));
    const first = /** @type {number | Part} */ (bytes[0]);
    if (typeof first === 'number')
      return plus(constant(BigInt(first)), this.read(bytes.slice(1)), 256n);
    const word = first.index ? this.high(first.word, 8 * first.index) : first.word;
    const end = bytes.findIndex((byte, i) => i > 0 && !follows(bytes[i - 1], byte));
    if (end < 0) return word;
    return plus(this.low(word, 8 * end), this.read(bytes.slice(end)), 1n << BigInt(8 * end));
  }

  /** The number that some bytes stand for. @param {Bytes} bytes */
  integer(bytes, isSigned = false) {
    const [word, bits] = [this.read(bytes), 8 * bytes.length];
    return isSigned ? this.signed(word, bits) : this.low(word, bits);
  }

  /** @param {Bytes} a @param {number} size */
  extend(a, size) {
    return this.write(this.integer(a, true), size);
  }

  /** @param {import('../machines/bytes.js').Operation} operation @param {Bytes} a @param {Bytes} b @returns {Bytes} */
  apply(operation, a, b) {
    // A mask on two lanes of 32 bits is a mask on each.
    if (isKnown(a) && BITWISE.includes(operation)) [a, b] = [b, a];
    if (isKnown(b) && BITWISE.includes(operation) && a.length === 8 && !follows(a[3], a[4])) {
      return [0, 4].flatMap((at) =>
        compute(this, operation, a.slice(at, at + 4), b.slice(at, at + 4)),
      );
    }
    return this.write(this.#result(operation, a, b), a.length);
  }

  /**
   * @param {import('../machines/bytes.js').Operation} operation
   * @param {Bytes} a
   * @param {Bytes} b
   * @returns {Polynomial}
   */
  #result(operation, a, b) {
    switch (operation) {
      case 'add':
        return plus(this.read(a), this.read(b));
      case 'sub':
        return plus(this.read(a), this.read(b), -1n);
      case 'mul':
        return times(this.read(a), this.read(b));
      case 'shl':
        return times(this.read(a), 1n << numberIn(b));
      case 'shr_s':
        return this.high(this.integer(a, true), Number(numberIn(b)));
      case 'shr_u':
        return this.#shiftedDown(this.read(a), Number(numberIn(b)), 8 * a.length);
    }
    if (!isKnown(b)) {
      demand(operation !== 'and', 'it masks an operand by an operand');
      return this.#disjoint(a, b);
    }
    const [x, mask, bits] = [this.read(a), numberIn(b), 8 * a.length];
    if (mask === 0n) return operation === 'and' ? constant(0n) : x;
    if (operation === 'xor' && mask === 1n << BigInt(bits - 1)) return plus(x, mask);
    const both = this.#masked(x, mask, bits);
    return operation === 'and' ? both : plus(plus(x, mask), both, operation === 'or' ? -1n : -2n);
  }

  /**
   * The compiler shifts a signed word as unsigned if it keeps only the low bits of the result. So the
   * sign goes into a term of its own, which those bits do not see.
   * @param {Polynomial} x
   * @param {number} count
   * @param {number} bits
   */
  #shiftedDown(x, count, bits) {
    const half = 1n << BigInt(bits - 1);
    const small = [x, this.residue(x, bits)].find((y) => isWithin(this.range(y), [-half, half]));
    if (!small) return this.high(this.low(x, bits), count);
    return plus(this.high(small, count), this.high(small, bits), -1n << BigInt(bits - count));
  }

  /**
   * x AND mask, run of ones by run of ones.
   * @param {Polynomial} x
   * @param {bigint} mask
   * @param {number} bits
   */
  #masked(x, mask, bits) {
    if (isWithin(this.range(x), [-1n, 0n])) return times(x, -mask);
    // The compiler knows that a square is 0 or 1 modulo 4, and drops that bit from a mask.
    const [[key, c] = [0, 0n]] = x;
    const isSquare =
      x.size === 1 && c > 0n && !(c & (c - 1n)) && factorsOf(key)[0] === factorsOf(key)[1];
    const digits = [...(isSquare ? mask | BigInt.asUintN(bits, 2n * c) : mask).toString(2)]
      .reverse()
      .join('');
    let kept = constant(0n);
    for (const { 0: run, index: start } of digits.matchAll(/1+/g)) {
      const end = start + run.length;
      kept =
        end === bits
          ? plus(kept, this.high(x, start), 1n << BigInt(start))
          : plus(plus(kept, this.low(x, end)), this.low(x, start), -1n);
    }
    return kept;
  }

  /** The sum of two words that have no bit in common. @param {Bytes} a @param {Bytes} b */
  #disjoint(a, b) {
    for (const [below, above] of [
      [a, b],
      [b, a],
    ]) {
      const twos = commonTwos(this.read(above).values(), 8 * a.length);
      if (twos > 0 && this.closeRange(this.integer(below))[1] >> BigInt(twos) === 0n) {
        return plus(this.integer(below), this.read(above));
      }
    }
    throw new Refusal('it joins two words whose bits may overlap');
  }
}
