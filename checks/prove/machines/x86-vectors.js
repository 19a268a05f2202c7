// The vector instructions of x86-64 that the kernels use. One with a mask register is unknown.
import { Bits } from '../algebra/bits.js';
import { plus, times } from '../algebra/polynomial.js';
import { demand } from '../refusal.js';
import { bytesOf, compute, extended, lanesOf, numberIn, padded } from './bytes.js';

/** @typedef {import('./bytes.js').Bytes} Bytes */
/** @typedef {import('./x86.js').X86Machine} Machine */
/**
 * @typedef {object} Step
 * @property {Machine} machine
 * @property {string[]} parts What the name's pattern has matched.
 * @property {number} size That of the destination.
 * @property {Bytes[]} sources
 * @property {number} literal The constant that ends the instruction, if one does.
 * @property {() => Bytes} old The destination.
 */

/** @type {Record<string, number>} */
const LANES = { d: 4, q: 8, ps: 4, pd: 8, ss: 4, sd: 8 };
/** @type {Record<string, import('./bytes.js').Operation>} */
const OPERATIONS = { add: 'add', sub: 'sub', mull: 'mul', sll: 'shl', srl: 'shr_u', sra: 'shr_s' };

/** @type {(size: number, rows: Bytes[], lane: (lanes: Bytes[], i: number) => Bytes) => Bytes} */
const zip = (size, rows, lane) =>
  lanesOf(rows[0], size).flatMap((_, i) =>
    lane(
      rows.map((row) => row.slice(i * size, (i + 1) * size)),
      i,
    ),
  );

/** Lane i of `size` bytes. @type {(row: Bytes, size: number, i: number) => Bytes} */
const lane = (row, size, i) => row.slice(size * i, size * (i + 1));

/** @type {(row: Bytes, size: number) => Bytes} */
const repeated = (row, size) =>
  Array(size / row.length)
    .fill(row)
    .flat();

/** Four lanes, each chosen by two bits. @type {(rows: Bytes[], size: number, literal: number) => Bytes} */
const shuffled = ([low, high = low], size, literal) =>
  [low, low, high, high].flatMap((row, i) => lane(row, size, (literal >> (2 * i)) & 3));

/** @type {[name: RegExp, result: (step: Step) => Bytes][]} */
const MEANINGS = [
  [/^vmov(dq[au](32|64)?|[au]p[sd])$/, ({ sources: [a] }) => a],
  [
    /^vmov([dq])$/,
    ({ sources: [a], parts: [kind], size }) => padded(lane(a, LANES[kind], 0), size),
  ],
  [
    /^vp?broadcast(d|q|ss|sd)$/,
    ({ sources: [a], parts: [kind], size }) => repeated(lane(a, LANES[kind], 0), size),
  ],
  [
    /^vmovddup$/,
    ({ sources: [a] }) =>
      zip(16, [padded(a, Math.max(16, a.length))], ([x]) => repeated(lane(x, 8, 0), 16)),
  ],
  [/^vbroadcast[fi](128|32x4|64x2)$/, ({ sources: [a], size }) => repeated(a, size)],
  [
    /^vmovsd$/,
    ({ sources: [a, b], size }) =>
      b ? a.toSpliced(0, 8, ...lane(b, 8, 0)) : padded(lane(a, 8, 0), size),
  ],
  [/^vmovlhps$/, ({ sources }) => sources.flatMap((row) => lane(row, 8, 0))],
  [/^vpinsrq$/, ({ sources: [a, b], literal }) => a.toSpliced(8 * (literal & 1), 8, ...b)],
  [/^vpextrq$/, ({ sources: [a], literal }) => lane(a, 8, literal & 1)],
  [/^vinsert[fi]128$/, ({ sources: [a, b], literal }) => a.toSpliced(16 * (literal & 1), 16, ...b)],
  [/^vextract[fi]128$/, ({ sources: [a], literal }) => lane(a, 16, literal & 1)],
  [
    /^v(?:punpck([lh])qdq|unpck([lh])pd)$/,
    ({ sources, parts }) =>
      zip(16, sources, (rows) => rows.flatMap((row) => lane(row, 8, parts.includes('h') ? 1 : 0))),
  ],
  [
    /^v(pshufd|shufps)$/,
    ({ sources, literal }) => zip(16, sources, (rows) => shuffled(rows, 4, literal)),
  ],
  [
    /^vmovs([lh])dup$/,
    ({ sources, parts: [half] }) =>
      zip(8, sources, ([a]) => repeated(lane(a, 4, half === 'h' ? 1 : 0), 8)),
  ],
  [
    /^v(?:pblendd|blendps)$/,
    ({ sources, literal }) => zip(4, sources, (rows, i) => rows[(literal >> i) & 1]),
  ],
  [
    /^vpalignr$/,
    ({ sources, literal }) =>
      zip(16, sources, ([high, low]) => padded([...low, ...high].slice(literal, literal + 16), 16)),
  ],
  [
    /^vpslldq$/,
    ({ sources, literal }) =>
      zip(16, sources, ([a]) => [...bytesOf(0, literal), ...a].slice(0, 16)),
  ],
  [/^vpsrldq$/, ({ sources, literal }) => zip(16, sources, ([a]) => padded(a.slice(literal), 16))],
  [
    /^vp?(and|or|xor)(?:[dq]|p[sd])?$/,
    ({ machine, sources, parts: [operation] }) =>
      zip(8, sources, ([a, b]) => compute(machine.domain, /** @type {'and'} */ (operation), a, b)),
  ],
  [
    /^vpternlog[dq]$/,
    ({ machine: { domain }, sources, literal, old }) =>
      zip(8, [old(), ...sources], (inputs) => {
        // The truth table as a sum of products: a product is there if it is true on an odd number of its subsets.
        const sets = [0, 1, 2, 3, 4, 5, 6, 7];
        return sets
          .filter((set) => sets.filter((sub) => !(sub & ~set) && (literal >> sub) & 1).length % 2)
          .map((set) => inputs.filter((_, i) => set & (4 >> i)))
          .map((factors) => factors.reduce((a, b) => compute(domain, 'and', a, b), bytesOf(-1, 8)))
          .reduce((a, b) => compute(domain, 'xor', a, b), bytesOf(0, 8));
      }),
  ],
  [
    /^vp(add|sub|mull)([dq])$/,
    ({ machine, sources, parts: [operation, kind] }) =>
      zip(LANES[kind], sources, ([a, b]) => compute(machine.domain, OPERATIONS[operation], a, b)),
  ],
  [
    /^vp(sll|srl|sra)([dq])$/,
    ({ machine, sources, literal, parts: [operation, kind] }) => {
      const count = sources[1] ? numberIn(lane(sources[1], 8, 0)) : literal;
      demand(count < 8 * LANES[kind], 'a shift is too long');
      return zip(LANES[kind], [sources[0]], ([a]) =>
        compute(machine.domain, OPERATIONS[operation], a, bytesOf(count, 1)),
      );
    },
  ],
  [
    /^vpmul(u?)dq$/,
    ({ machine: { domain }, sources, parts: [isUnsigned] }) =>
      zip(8, sources, (factors) => {
        const [a, b] = factors.map((x) =>
          isUnsigned ? padded(lane(x, 4, 0), 8) : extended(domain, lane(x, 4, 0), 8),
        );
        return compute(domain, 'mul', a, b);
      }),
  ],
  [
    /^vpmadd52([lh])uq$/,
    ({ machine: { words, domain }, sources, parts: [half], old }) =>
      zip(8, [old(), ...sources], ([sum, ...factors]) => {
        demand(words === domain, 'a carry has no meaning over GF(2)');
        const [a, b] = factors.map((factor) => words.low(words.read(factor), 52));
        return words.write(
          plus(words.read(sum), words[half === 'l' ? 'low' : 'high'](times(a, b), 52)),
          8,
        );
      }),
  ],
  [
    /^vpclmul([lh])q([lh])qdq$/,
    ({ machine: { domain }, sources, parts }) =>
      zip(16, sources, (factors) => {
        demand(domain instanceof Bits, 'a carry-less product has no meaning over the integers');
        const [a, b] = factors.map((factor, i) => lane(factor, 8, parts[i] === 'h' ? 1 : 0));
        return domain.carryless(a, b);
      }),
  ],
];

/** @type {(machine: Machine, name: string, args: string[]) => void} */
export function runVector(machine, name, [target, ...rest]) {
  if (name === 'vzeroupper') return machine.forgetUpperHalves();
  const size = machine.sizeOf(target);
  if (name.includes('xor') && rest[0] === rest[1]) return machine.set(target, bytesOf(0, size));
  const isAllOnes = name.startsWith('vpternlog')
    ? rest[2] === '0xff'
    : name.startsWith('vpcmpeq') && rest[0] === rest[1];
  if (isAllOnes) return machine.set(target, bytesOf(-1, size));
  const [pattern, meaning] = MEANINGS.find(([pattern]) => pattern.test(name)) ?? [];
  demand(pattern && meaning, `unknown instruction ${name}`);
  const literal = /^0x/.test(rest[rest.length - 1]) ? Number(rest.pop()) : Number.NaN;
  const sources = rest.map((source) => machine.get(source, size));
  const parts = /** @type {string[]} */ (pattern.exec(name)).slice(1);
  machine.set(
    target,
    meaning({ machine, parts, size, sources, literal, old: () => machine.get(target) }),
  );
}
