// Runs a straight x86-64 function on symbolic bytes: its registers, and its scalar instructions.
import { constant, plus, times } from '../algebra/polynomial.js';
import { Words } from '../algebra/words.js';
import { demand } from '../refusal.js';
import { bytesOf, compute, isKnown, numberIn, padded } from './bytes.js';
import { runVector } from './x86-vectors.js';

/** @typedef {import('./bytes.js').Bytes} Bytes */
/** @typedef {import('../algebra/polynomial.js').Polynomial} Polynomial */
/** @typedef {Partial<Record<'carry' | 'overflow' | 'nonzero', () => Polynomial>>} Flags Each is worked out if it is read. */

const STACK_BYTES = 2 ** 16;

/** The whole register and the size in bytes, by name. @type {Map<string, [string, number]>} */
const REGISTERS = new Map();
for (let i = 0; i < 32; i++) {
  for (const [j, kind] of [...'xyz'].entries())
    REGISTERS.set(`${kind}mm${i}`, [`zmm${i}`, 16 << j]);
}
for (const names of [
  ...[...'abcd'].map((x) => `r${x}x e${x}x ${x}x ${x}l`),
  ...['si', 'di', 'bp', 'sp'].map((x) => `r${x} e${x} ${x} ${x}l`),
  ...[8, 9, 10, 11, 12, 13, 14, 15].map((n) => `r${n} r${n}d r${n}w r${n}b`),
].map((names) => names.split(' '))) {
  for (const [j, name] of names.entries()) REGISTERS.set(name, [names[0], 8 >> j]);
}

/** @type {Record<string, number>} */
const SIZES = { BYTE: 1, WORD: 2, DWORD: 4, QWORD: 8, XMMWORD: 16, YMMWORD: 32, ZMMWORD: 64 };

/** @type {Record<string, import('./bytes.js').Operation>} */
const SHIFTS = { shl: 'shl', shr: 'shr_u', sar: 'shr_s' };

/** Stands for what the caller left in a register, which may be saved and restored but not used. */
const UNKNOWN = Object.freeze({});

export class X86Machine {
  /** @type {Map<string, Bytes>} */
  #registers = new Map();
  /** @type {Flags} */
  #flags = {};

  /** @param {import('./bytes.js').Domain} domain @param {import('./bytes.js').Memory} memory */
  constructor(domain, memory) {
    this.domain = domain;
    this.memory = memory;
    /** Over GF(2) it has only addresses to work on. */
    this.words = domain instanceof Words ? domain : new Words([]);
  }

  /** @param {import('./x86-text.js').Func} func @param {number[]} args In the order of System V. */
  call({ body }, args) {
    const stack = this.memory.room(STACK_BYTES) + STACK_BYTES - 8;
    for (const [i, value] of [stack, ...args].entries()) {
      this.set(['rsp', 'rdi', 'rsi', 'rdx', 'rcx', 'r8', 'r9'][i], bytesOf(value, 8));
    }
    for (const { name, args } of body) {
      if (name.startsWith('v')) runVector(this, name, args);
      else this.#run(name, args);
    }
    demand(this.#address('[rsp]') === stack, 'it does not restore its stack');
  }

  /** After `vzeroupper`, a function has no more use for its vectors' upper halves. */
  forgetUpperHalves() {
    for (const [name, bytes] of this.#registers) {
      if (name.startsWith('zmm'))
        this.#registers.set(name, bytes.toSpliced(16, 48, ...Array(48).fill(UNKNOWN)));
    }
  }

  /** @param {string} operand */
  sizeOf(operand) {
    const size = REGISTERS.get(operand)?.[1] ?? SIZES[operand.split(' ')[0]];
    demand(size, `unknown operand ${operand}`);
    return size;
  }

  /** An operand's bytes. A constant or a broadcast fills `size`. @param {string} operand @returns {Bytes} */
  get(operand, size = 0) {
    const bytes = this.copy(operand, size);
    demand(!bytes.includes(UNKNOWN), 'it uses a register that holds nothing');
    return bytes;
  }

  /** The same, for moving them elsewhere. @param {string} operand @returns {Bytes} */
  copy(operand, size = 0) {
    if (/^(0x\w+|\d+)$/.test(operand)) return bytesOf(BigInt(operand), size);
    const [own, [whole] = []] = [this.sizeOf(operand), REGISTERS.get(operand)];
    if (whole) return this.#registers.get(whole)?.slice(0, own) ?? Array(own).fill(UNKNOWN);
    const bytes = this.memory.load(this.#address(operand), own);
    return operand.includes(' BCST ')
      ? Array(size / own)
          .fill(bytes)
          .flat()
      : bytes;
  }

  /** A write of four bytes or more clears the rest of a register. @param {string} operand @param {Bytes} bytes */
  set(operand, bytes) {
    const [whole] = REGISTERS.get(operand) ?? [];
    demand(bytes.length === this.sizeOf(operand), `unknown form of ${operand}`);
    if (!whole) this.memory.store(this.#address(operand), bytes);
    else if (bytes.length >= 4) this.#registers.set(whole, padded(bytes, this.sizeOf(whole)));
    else this.#registers.set(whole, this.copy(whole).toSpliced(0, bytes.length, ...bytes));
  }

  /** @param {string} operand */
  #address(operand) {
    return Number(numberIn(this.#sum(operand)));
  }

  /** What is between the brackets. @param {string} operand */
  #sum(operand) {
    const [, terms] = /^(?:\w+ (?:PTR|BCST) )?\[(.*)\]$/.exec(operand) ?? [];
    demand(terms, `unknown operand ${operand}`);
    let sum = /** @type {Bytes} */ (bytesOf(0, 8));
    for (const [, sign, term, scale = 1] of terms.matchAll(/(-?)(\w+)(?:\*(\d))?/g)) {
      const scaled = compute(this.domain, 'mul', this.get(term, 8), bytesOf(Number(scale), 8));
      sum = compute(this.domain, sign ? 'sub' : 'add', sum, scaled);
    }
    return sum;
  }

  /** An operand as an unsigned number. @param {string} operand @param {number} size */
  #number(operand, size) {
    const bytes = this.get(operand, size);
    demand(this.words === this.domain || isKnown(bytes), 'a carry has no meaning over GF(2)');
    return this.words.integer(bytes);
  }

  /** @param {keyof Flags} name */
  #flag(name) {
    const flag = this.#flags[name];
    demand(flag, `it reads the ${name} flag, which the prover has not kept`);
    return flag();
  }

  /** @param {string} name @param {string[]} args */
  #run(name, args) {
    const [{ domain, words }, [first, second, third]] = [this, args];
    demand(first, `unknown instruction ${name}`);
    const size = this.sizeOf(first);
    const [bits, zero] = [8 * size, () => constant(0n)];
    const number = (/** @type {string} */ operand) => this.#number(operand, size);
    /** @type {(operand: string, word: Polynomial) => void} */
    const put = (operand, word) => this.set(operand, words.write(word, size));
    const isTrue = (/** @type {Polynomial} */ word) =>
      BigInt.asUintN(bits, words.decide(word)) !== 0n;

    if (/^mov(abs|ups|aps|dqu|dqa)?$/.test(name)) {
      // The older vector moves keep the rest of a register, which no VEX instruction then reads.
      const rest = Array(48).fill(UNKNOWN);
      if (first.startsWith('xmm')) this.set(`z${first.slice(1)}`, [...this.copy(second), ...rest]);
      else this.set(first, this.copy(second, size));
    } else if (name === 'movzx') this.set(first, padded(this.get(second), size));
    else if (name === 'lea') this.set(first, this.#sum(second).slice(0, size));
    else if (name === 'push' || name === 'pop') {
      if (name === 'pop') this.set(first, this.copy('QWORD PTR [rsp]'));
      this.set('rsp', this.#sum(name === 'pop' ? '[rsp+8]' : '[rsp-8]'));
      if (name === 'push') this.set('QWORD PTR [rsp]', this.copy(first));
    } else if (/^(add|adc|sub|sbb|cmp)$/.test(name)) {
      const sign = name.startsWith('a') ? 1n : -1n;
      const carry = name === 'adc' || name === 'sbb' ? this.#flag('carry') : zero();
      const both =
        sign < 0 && first === second ? zero() : plus(number(first), number(second), sign);
      const sum = plus(both, carry, sign);
      if (name !== 'cmp') put(first, sum);
      this.#flags = { carry: () => times(words.high(sum, bits), sign) };
    } else if (name === 'adcx' || name === 'adox') {
      const flag = name === 'adcx' ? 'carry' : 'overflow';
      const sum = plus(plus(number(first), number(second)), this.#flag(flag));
      put(first, sum);
      this.#flags[flag] = () => words.high(sum, bits);
    } else if (name === 'mulx' || (name === 'mul' && size === 8)) {
      const [high, low, a, b] =
        name === 'mul' ? ['rdx', 'rax', 'rax', first] : [first, second, 'rdx', third];
      demand(size === 8, `unknown form of ${name}`);
      const product = times(number(a), number(b));
      put(low, product);
      put(high, words.high(product, bits));
      if (name === 'mul') this.#flags = {};
    } else if (name === 'imul' && second) {
      this.set(first, compute(domain, 'mul', this.get(third ?? first, size), this.get(second)));
      this.#flags = {};
    } else if (name === 'neg') {
      this.set(first, compute(domain, 'sub', bytesOf(0, size), this.get(first)));
      this.#flags = {};
    } else if (name === 'and' || name === 'or' || name === 'xor') {
      const clears = name === 'xor' && first === second;
      this.set(
        first,
        clears ? bytesOf(0, size) : compute(domain, name, this.get(first), this.get(second, size)),
      );
      this.#flags = { carry: zero, overflow: zero };
    } else if (name === 'test' && first === second) {
      const word = this.get(first);
      this.#flags = {
        carry: zero,
        overflow: zero,
        nonzero: () => constant(BigInt(isTrue(words.read(word)))),
      };
    } else if (name === 'setb') put(first, this.#flag('carry'));
    else if (name === 'cmovne')
      this.set(first, this.get(isTrue(this.#flag('nonzero')) ? second : first));
    else if (name in SHIFTS) {
      const count = numberIn(this.get(second, 1)) % BigInt(Math.max(bits, 32));
      this.set(first, compute(domain, SHIFTS[name], this.get(first), bytesOf(count, 1)));
      this.#flags = {};
    } else if (name === 'shld' || name === 'shrd') {
      const count = Number(numberIn(this.get(third, 1))) % bits;
      demand(size === 8 && count > 0, `unknown form of ${name}`);
      const [high, low, down] =
        name === 'shld' ? [first, second, bits - count] : [second, first, count];
      const [below, above] = [words.high(number(low), down), words.low(number(high), down)];
      put(first, plus(below, above, 1n << BigInt(bits - down)));
      this.#flags = {};
    } else {
      demand(name === 'btr' && second === '0x3f', `unknown instruction ${name}`);
      const word = number(first);
      put(first, words.low(word, 63));
      this.#flags = { carry: () => words.high(word, 63) };
    }
  }
}
