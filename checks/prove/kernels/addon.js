// The kernels of the x86-64 addon.
import { bytesOf, lanesOf, Memory, padded } from '../machines/bytes.js';
import { X86Machine } from '../machines/x86.js';
import { disassemble } from '../machines/x86-text.js';
import { demand } from '../refusal.js';
import { binaryCheck } from './binary.js';
import { bitsIn, hasAvx2Lanes, in29Bits, in52Bits, in56Bits, in64Bits } from './forms.js';
import { arityOf, primeCheck } from './prime.js';
import { proveEach } from './search.js';

/** @typedef {import('../machines/bytes.js').Bytes} Bytes */
/** @typedef {import('../machines/bytes.js').Domain} Domain */
/** @typedef {import('../../../scripts/build/parts.js').Row} Row */
/** @typedef {{ join: (elements: Bytes[]) => Bytes[], split: (bytes: Bytes, domain?: any) => Bytes[] }} Layout Of elements side by side. */
/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {RegExp} has What the text of such a function has.
 * @property {number} count How many operations it does at once.
 * @property {Layout} layout
 * @property {('mul' | 'square')[]} operations Those that the addon has as functions, and not only inline.
 * @property {(operation: 'mul' | 'square', count: number) => (run: import('./search.js').Run<any>, isExample: boolean) => void} check
 */

/** @type {<T>(rows: T[][]) => T[][]} */
const transposed = (rows) => rows[0].map((_, i) => rows.map((row) => row[i]));

/** Each element has an address of its own. @type {(count: number) => Layout} */
const apart = (count) => ({
  join: (elements) => elements,
  split: (bytes) => lanesOf(bytes, bytes.length / count),
});

/** Vector j has bytes from j·`size` on of each element. @type {(count: number, size: number) => Layout} */
const inLanes = (count, size) => ({
  join: (elements) => [transposed(elements.map((bytes) => lanesOf(bytes, size))).flat(2)],
  split: (bytes) => transposed(lanesOf(lanesOf(bytes, size), count)).map((parts) => parts.flat()),
});

/** `Fourfold`: a lane has limb j and limb j + H, and a limb past the last is zero. @type {(limbs: number) => Layout} */
function fourfold(limbs) {
  const [half, lanes] = [4 * Math.ceil(limbs / 2), inLanes(4, 8)];
  return {
    join: (elements) =>
      lanes.join(
        elements.flatMap((bytes) => inLanes(2, 4).join(lanesOf(padded(bytes, 2 * half), half))),
      ),
    split: (bytes, words) =>
      lanes.split(bytes).map((element) => {
        const all = inLanes(2, 4).split(element).flat();
        demand(words.integer(all.splice(4 * limbs)).size === 0, 'its padding is not zero');
        return all;
      }),
  };
}

/** The kernels that the addon has for a curve's field, as `core/curves/src/fields.rs` chooses them. @type {(row: Row) => Kind[]} */
export function kindsOf(row) {
  const p = BigInt(`0x${row.modulus}`);
  if (row.family === 'binary') {
    const length = 64 * Math.ceil((bitsIn(p) - 1) / 64);
    return ['x', 'y', 'z'].map((letter, i) => ({
      name: ['PCLMULQDQ', 'VPCLMULQDQ in 2 lanes', 'VPCLMULQDQ in 4 lanes'][i],
      has: new RegExp(`pclmul\\w+ ${letter}mm`),
      count: 1 << i,
      operations: ['mul', 'square'],
      layout: inLanes(1 << i, 16),
      check: (operation, count) => binaryCheck(p, length, operation, count),
    }));
  }
  /** @type {(name: string, has: RegExp, form: import('./forms.js').Form, count: number, layout: Layout) => Kind} */
  const kind = (name, has, form, count, layout) => ({
    name,
    has,
    count,
    layout,
    operations: ['mul', 'square'],
    check: (operation, count) => primeCheck(form, operation, count),
  });
  const [reduction = '', narrow] = [row.reduction, in29Bits(p)];
  const [isFolded, isGolden] = [reduction === 'Folded', reduction === 'Golden'];
  const eight = kind('IFMA in 8 lanes', /vpmadd52luq zmm/, in52Bits(p), 8, inLanes(8, 8));
  if (isFolded) eight.operations = ['mul'];
  return [
    !isFolded && !isGolden && kind('ADX', /\tmulx/, in64Bits(p, reduction), 1, apart(1)),
    isGolden && kind('MUL', /\tmul /, in56Bits(p), 1, apart(1)),
    hasAvx2Lanes(p) && kind('AVX2', /vpmulu?dq +ymm/, narrow, 4, fourfold(narrow.count)),
    eight,
    bitsIn(p) >= 384 &&
      !isGolden &&
      kind('IFMA in pairs', /vpmadd52luq xmm/, in52Bits(p), 2, apart(2)),
  ].filter((kind) => kind !== false);
}

/**
 * The ways in which the compiler passes the operands' addresses: in registers, after that of the field
 * or not, or in a closure.
 * @type {((addresses: number[], memory: Memory) => number[])[]}
 */
const CONVENTIONS = [
  (addresses) => addresses,
  (addresses, memory) => [memory.operand([]), ...addresses],
  (addresses, memory) => [memory.operand(addresses.flatMap((at) => bytesOf(at, 8)))],
  (addresses, memory) => [memory.operand([0, ...addresses].flatMap((at) => bytesOf(at, 8)))],
];

/** @type {(objdump: string, path: string) => ReturnType<typeof disassemble>} */
export const readAddon = (objdump, path) =>
  disassemble(objdump, path, /\t(mul|vpmulu?dq|vpmadd52|vpclmul)/);

/**
 * The claims about the products and squares that an addon has for these curves.
 * @param {Row[]} rows
 * @param {ReturnType<typeof disassemble>} addon
 * @returns {import('../report.js').Claim[]}
 */
export function addonClaims(rows, { functions, constantAt }) {
  /** @type {(kind: Kind, arity: number) => import('./search.js').Candidate<Domain>[]} */
  const candidates = ({ has, layout }, arity) =>
    functions
      .filter(({ text }) => has.test(text))
      .flatMap((func) =>
        CONVENTIONS.map((convention) => ({
          places: [func.address],
          run(domain, operands) {
            const memory = new Memory(constantAt);
            const joined = transposed(lanesOf(operands, arity)).map(layout.join);
            const size = joined[0].flat().length;
            const results = memory.room(size);
            const addresses = joined.flat().map((bytes) => memory.operand(bytes));
            new X86Machine(domain, memory).call(func, [results, ...convention(addresses, memory)]);
            return layout.split(memory.load(results, size), domain);
          },
        })),
      );
  const fields = rows.filter(
    (row, i) => rows.findIndex(({ modulus }) => modulus === row.modulus) === i,
  );
  return fields.flatMap((row) =>
    kindsOf(row).flatMap((kind) =>
      kind.operations.map((operation) => ({
        name: `${row.name} ${operation} on ${kind.name}`,
        prove: () =>
          void proveEach(candidates(kind, arityOf(operation)), kind.check(operation, kind.count)),
      })),
    ),
  );
}
