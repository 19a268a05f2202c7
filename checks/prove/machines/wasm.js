// Runs functions of a WebAssembly module on symbolic bytes. Control and addresses must be known.
import { demand, Refusal } from '../refusal.js';
import {
  bytesOf,
  compute,
  extended,
  isOperation,
  lanesOf,
  numberIn,
  padded,
  signedIn,
} from './bytes.js';
import { offsetOf, signatureIn } from './wasm-text.js';

/** @typedef {import('./bytes.js').Bytes} Bytes */
/** @typedef {import('./wasm-text.js').Instruction} Instruction */

const STACK_BYTES = 2 ** 16;
const MOST_STEPS = 10 ** 5;

/** The bytes in a value of a type, or in a lane of a shape. @type {(type: string) => number} */
const sizeOf = (type) => Number.parseInt(type.slice(1), 10) / 8;

/** @type {Record<string, (a: bigint, b: bigint) => boolean>} */
const COMPARISONS = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  gt: (a, b) => a > b,
  le: (a, b) => a <= b,
  ge: (a, b) => a >= b,
};

/** The place of the `end` that closes what `start` opens. @type {(body: Instruction[], start: number) => number} */
function closing(body, start) {
  for (let at = start + 1, depth = 0; ; at++) {
    const { name } = body[at];
    if (depth === 0 && name === 'end') return at;
    if (name === 'end') depth--;
    else if (['block', 'loop', 'if'].includes(name)) depth++;
  }
}

export class WasmMachine {
  #steps = 0;

  /**
   * @param {import('./wasm-text.js').Module} module
   * @param {import('./bytes.js').Domain} domain
   * @param {import('./bytes.js').Memory} memory
   */
  constructor(module, domain, memory) {
    this.module = module;
    this.domain = domain;
    this.memory = memory;
    /** The global 0. @type {Bytes} */
    this.stackPointer = bytesOf(memory.room(STACK_BYTES) + STACK_BYTES, 4);
  }

  /** Runs a function that has no result and calls none. @param {number} index @param {Bytes[]} args */
  call(index, args) {
    const { body, locals } = this.module.functions[index];
    const variables = [...args, ...locals.map((type) => bytesOf(0, sizeOf(type)))];
    /** @type {Bytes[]} */
    const stack = [];
    const pop = () => /** @type {Bytes} */ (stack.pop());
    /** The blocks and loops that are open. @type {{ start: number, height: number }[]} */
    const labels = [];
    for (let at = 0; at < body.length; at++) {
      demand(this.#steps++ < MOST_STEPS, 'it does not end');
      const { name, args, text } = body[at];
      const number = Number(args[0]);
      if (name === 'block' || name === 'loop') {
        const { params, results } = signatureIn(text);
        demand(params.length + results.length === 0, `unknown instruction ${text}`);
        labels.push({ start: at, height: stack.length });
      } else if (name === 'end') labels.pop();
      else if (name === 'br' || name === 'br_if') {
        if (name === 'br_if' && numberIn(pop()) === 0n) continue;
        if (number === labels.length) return;
        const [{ start, height }] = labels.splice(-1 - number);
        stack.length = height;
        at = body[start].name === 'loop' ? start - 1 : closing(body, start);
      } else if (name === 'return') return;
      else if (name === 'drop') pop();
      else if (name === 'local.get') stack.push(variables[number]);
      else if (name === 'local.set') variables[number] = pop();
      else if (name === 'local.tee') variables[number] = stack[stack.length - 1];
      else if (text === 'global.get 0') stack.push(this.stackPointer);
      else if (text === 'global.set 0') this.stackPointer = pop();
      else if (/\.(load|store)|^memory\./.test(name)) stack.push(...this.#access(body[at], pop));
      else stack.push(this.#compute(body[at], pop));
    }
  }

  /** @param {Instruction} instruction @param {() => Bytes} pop @returns {Bytes[]} */
  #access(instruction, pop) {
    const { name, args } = instruction;
    const address = () => Number(numberIn(pop())) + offsetOf(instruction);
    if (name === 'memory.fill' || name === 'memory.copy') {
      const size = Number(numberIn(pop()));
      demand(size <= STACK_BYTES, 'it writes outside its result and its stack');
      const bytes =
        name === 'memory.fill' ? Array(size).fill(pop()[0]) : this.memory.load(address(), size);
      this.memory.store(address(), bytes);
      return [];
    }
    const match = /^(i32|i64|v128)\.(load|store)(\d*)(?:_(s|u|zero|splat|lane))?$/.exec(name);
    demand(match, `unknown instruction ${name}`);
    const [, type, direction, bits, form] = match;
    const [whole, size] = [sizeOf(type), Number(bits) / 8 || sizeOf(type)];
    const start = form === 'lane' ? size * Number(args.at(-1)) : 0;
    const value = direction === 'store' || form === 'lane' ? pop() : [];
    if (direction === 'store') {
      this.memory.store(address(), value.slice(start, start + size));
      return [];
    }
    const bytes = this.memory.load(address(), size);
    if (form === 'lane') return [value.toSpliced(start, size, ...bytes)];
    if (form === 'splat')
      return [
        Array(whole / size)
          .fill(bytes)
          .flat(),
      ];
    return [form === 's' ? extended(this.domain, bytes, whole) : padded(bytes, whole)];
  }

  /** @param {Instruction} instruction @param {() => Bytes} pop @returns {Bytes} */
  #compute({ name, args }, pop) {
    const { domain } = this;
    const [type, operation] = name.split('.');
    demand(/^[iv]\d/.test(type), `unknown instruction ${name}`);
    const size = type === 'v128' ? 8 : sizeOf(type);
    /** @type {(operation: import('./bytes.js').Operation, a: Bytes, b: Bytes) => Bytes} */
    const byLanes = (operation, a, b) =>
      lanesOf(a, size).flatMap((lane, i) =>
        compute(domain, operation, lane, b.slice(i * size, (i + 1) * size)),
      );
    /** Half a vector, with each lane twice as wide. @type {(a: Bytes) => Bytes} */
    const widened = (a) =>
      lanesOf(operation.includes('_high_') ? a.slice(8) : a.slice(0, 8), size / 2).flatMap(
        (lane) => (operation.endsWith('_s') ? extended(domain, lane, size) : padded(lane, size)),
      );

    if (name === 'v128.const') return args.slice(1).flatMap((lane) => bytesOf(BigInt(lane), 4));
    if (operation === 'const') return bytesOf(BigInt(args[0]), size);

    const b = pop();
    const start = size * Number(args[0]);
    if (operation === 'splat')
      return Array(16 / size)
        .fill(b.slice(0, size))
        .flat();
    if (operation === 'extract_lane') return b.slice(start, start + size);
    if (operation === 'wrap_i64') return b.slice(0, 4);
    if (operation === 'extend_i32_u') return padded(b, 8);
    if (/^extend(_i32|32)_s$/.test(operation)) return extended(domain, b.slice(0, 4), 8);
    if (/^extend_(low|high)_/.test(operation)) return widened(b);
    if (operation === 'neg') return byLanes('sub', bytesOf(0, 16), b);
    if (operation === 'not') return byLanes('xor', b, bytesOf(-1, 16));
    if (operation === 'eqz') return bytesOf(Number(numberIn(b) === 0n), 4);

    const a = pop();
    if (operation === 'replace_lane') return a.toSpliced(start, size, ...b.slice(0, size));
    if (operation === 'shuffle') return args.map((place) => [...a, ...b][Number(place)]);
    if (operation.startsWith('extmul_')) return byLanes('mul', widened(a), widened(b));
    if (operation === 'andnot') return byLanes('and', a, byLanes('xor', b, bytesOf(-1, 16)));
    if (operation === 'swizzle' && domain.lookUp) return domain.lookUp(a, b);
    if (operation === 'narrow_i16x8_u') {
      const lanes = lanesOf([...a, ...b], 2);
      demand(
        lanes.every(([, high]) => high === 0),
        'a lane may saturate',
      );
      return lanes.map(([low]) => low);
    }
    if (isOperation(operation)) {
      if (!operation.startsWith('sh')) return byLanes(operation, a, b);
      const count = bytesOf(numberIn(b) % BigInt(8 * size), 1);
      return lanesOf(a, size).flatMap((lane) => compute(domain, operation, lane, count));
    }
    const [, comparison, sign] = /^(eq|ne|[lg][te])(_[su])?$/.exec(operation) ?? [];
    if (!comparison || a.length > 8) throw new Refusal(`unknown instruction ${name}`);
    const read = sign === '_s' ? signedIn : numberIn;
    return bytesOf(Number(COMPARISONS[comparison](read(a), read(b))), 4);
  }
}
