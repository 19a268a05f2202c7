// The kernels of a WebAssembly module.
import { bytesOf, lanesOf, Memory } from '../machines/bytes.js';
import { WasmMachine } from '../machines/wasm.js';
import { decode, initialMemory } from '../machines/wasm-text.js';
import { demand } from '../refusal.js';
import { binaryCheck } from './binary.js';
import { bitsIn, in29Bits } from './forms.js';
import { arityOf, primeCheck } from './prime.js';
import { proveEach } from './search.js';

/** @typedef {import('../machines/bytes.js').Domain} Domain */
/** @typedef {import('../machines/wasm-text.js').Func} Func */
/** @typedef {import('./search.js').Candidate<Domain>} Candidate */
/** @typedef {import('../report.js').Claim} Claim */

/** @type {[name: string, operation: import('./prime.js').Operation, count: number][]} */
const PRIME_KERNELS = [
  ['mul_pair', 'mul', 2],
  ['square_pair', 'square', 2],
  ['square', 'square', 1],
  ['add', 'add', 1],
  ['sub', 'sub', 1],
  ['half', 'half', 1],
];

/** Where products are folded, a lone one has code of its own. Elsewhere it is half a pair. @type {typeof PRIME_KERNELS} */
const FOLDED_KERNELS = [...PRIME_KERNELS, ['mul', 'mul', 1]];

/** Room for the tables of a binary field's element. */
const TABLE_BYTES = 2 ** 12;

/** @type {(func: Func, pattern: RegExp) => boolean} */
const has = ({ body }, pattern) => body.some(({ name }) => pattern.test(name));

/**
 * The claims about the kernels in a module of this curve.
 * @param {import('../../../scripts/build/parts.js').Row} row
 * @param {Uint8Array} bytes
 * @param {import('./forms.js').Form} [stated] That of its prime field, unless it is the usual one.
 * @returns {Claim[]}
 */
export function moduleClaims(row, bytes, stated) {
  const [module, image, modulus] = [
    decode(bytes),
    initialMemory(bytes),
    BigInt(`0x${row.modulus}`),
  ];
  // The linker puts the constants above the stack, whose top is the first global.
  const constants = Number(/\(global .*i32\.const (\d+)/.exec(module.rest.join('\n'))?.[1]);

  /** The functions that take this many addresses and call none. @param {number} count */
  const leaves = (count) =>
    module.functions.filter(
      (func) =>
        `${func.params}` === `${Array(count).fill('i32')}` &&
        !func.results.length &&
        !has(func, /^call/),
    );

  /** `kernel(results, ...operands)`, whose first operand may go through `prepare`. @type {(kernel: Func, prepare?: Func) => Candidate} */
  const candidate = (kernel, prepare) => ({
    places: [kernel.index, ...(prepare ? [prepare.index] : [])],
    run(domain, operands, count) {
      const memory = new Memory((address) => (address >= constants ? image[address] : undefined));
      const machine = new WasmMachine(module, domain, memory);
      /** @type {(func: Func, ...addresses: number[]) => void} */
      const call = ({ index }, ...addresses) =>
        machine.call(
          index,
          addresses.map((at) => bytesOf(at, 4)),
        );
      const addresses = operands.map((operand) => memory.operand(operand));
      if (prepare) {
        const tables = memory.room(TABLE_BYTES);
        call(prepare, tables, addresses[0]);
        addresses[0] = tables;
      }
      const size = operands[0].length;
      const results = memory.room(count * size);
      call(kernel, results, ...addresses);
      return lanesOf(memory.load(results, count * size), size);
    },
  });

  /** @type {number[]} */
  const proved = [];
  /** @type {<D extends Domain>(name: string, candidates: Candidate[], check: (run: import('./search.js').Run<D>, isExample: boolean) => void) => Claim} */
  const claim = (name, candidates, check) => ({
    name,
    prove: () => void proved.push(...proveEach(candidates, check)),
  });
  /** @type {Claim} */
  const noOther = {
    name: 'no other SIMD product',
    prove() {
      const other = module.functions.find(
        (f) => has(f, /extmul|swizzle/) && !proved.includes(f.index),
      );
      demand(!other, `function ${other?.index} has a SIMD product, and is no proved kernel`);
    },
  };

  if (row.family !== 'binary') {
    const form = stated ?? in29Bits(modulus);
    const listed = form.shift === 0n ? FOLDED_KERNELS : PRIME_KERNELS;
    const kernels = listed.map(([name, operation, count]) => {
      const candidates = leaves(1 + count * arityOf(operation)).map((func) => candidate(func));
      return claim(name, candidates, primeCheck(form, operation, count));
    });
    return [...kernels, noOther];
  }
  const degree = bitsIn(modulus) - 1;
  const products = leaves(3)
    .filter((func) => has(func, /swizzle/))
    .flatMap((func) => leaves(2).map((tabulate) => candidate(func, tabulate)));
  return [
    claim('mul (tabulate and multiply)', products, binaryCheck(modulus, degree, 'mul', 1)),
    claim(
      'square',
      leaves(2).map((func) => candidate(func)),
      binaryCheck(modulus, degree, 'square', 1),
    ),
    noOther,
  ];
}
