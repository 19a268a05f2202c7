// How each WebAssembly instruction passes secrecy on. A value has a shadow of its own type, in which a
// bit is set if that bit of the value may depend on a secret. A shadow depends on public bits alone.
import { offsetOf } from '../machines/wasm-text.js';

/** A byte's shadow lies this far above it, which is also the most memory that a module gets. */
export const SHADOW = 2 ** 25;

/** @typedef {{ type: string, value: string, shadow: string }} Operand Its type, and code that pushes each. */
/**
 * @typedef {object} Context
 * @property {import('../machines/wasm-text.js').Instruction} instruction
 * @property {string} type That of its result.
 * @property {(operand: Operand) => string} leaks Code that reports an operand if it is secret.
 * @property {number} cell The address that `declassify` passes a word through.
 */
/** @typedef {(operands: Operand[], context: Context) => string} Rule Code that pushes the result's shadow. */

/** @type {(type: string) => string} */
export const zero = (type) => (type === 'v128' ? 'v128.const i64x2 0 0' : `${type}.const 0`);

/** Code that pushes whether a shadow has any bit set. @type {(operand: Operand) => string} */
export const isSecret = ({ type, shadow }) =>
  type === 'v128' ? `${shadow} v128.any_true` : `${shadow} ${type}.eqz i32.eqz`;

/** @type {(operands: Operand[]) => string} */
const anyIsSecret = (operands) =>
  operands.map((each, i) => `${isSecret(each)} ${i ? 'i32.or' : ''}`).join(' ');

/** @type {Rule} */
const union = (operands, { type }) =>
  operands.map(({ shadow }, i) => `${shadow} ${i ? `${type}.or` : ''}`).join(' ');

/** Any secret bit spoils the whole result. @type {Rule} */
function whole(operands, { type }) {
  const widen = { i64: 'i64.extend_i32_s', v128: 'i32x4.splat' }[type] ?? '';
  return `i32.const 0 ${anyIsSecret(operands)} i32.sub ${widen}`;
}

/** The instruction only moves bits, so it moves their shadows. @type {Rule} */
const moved = (operands, { instruction }) =>
  `${operands.map(({ shadow }) => shadow).join(' ')} ${instruction.text}`;

/** A load or a store, done on the shadows. @type {Rule} */
function access([address, value], { instruction, leaks }) {
  const others = instruction.args.filter((arg) => !arg.startsWith('offset=')).join(' ');
  const twin = `${instruction.name} offset=${offsetOf(instruction) + SHADOW} ${others}`;
  return `${leaks(address)} ${address.value} ${value?.shadow ?? ''} ${twin}`;
}

/** @type {[name: RegExp, operands: number, rule: Rule, result?: string][]} */
export const RULES = [
  [/^\w+\.const$/, 0, (_, { type }) => zero(type)],
  [/^v128\.load\d+_lane$/, 2, access],
  [/^\w+\.load/, 1, access],
  [
    /^i64\.store$/,
    2,
    ([address, value], context) => {
      const place = (context.cell - offsetOf(context.instruction)) | 0;
      const shadow = `${value.shadow} i64.const 0 ${address.value} i32.const ${place} i32.ne select`;
      return access([address, { ...value, shadow }], context);
    },
    '',
  ],
  [/^\w+\.store/, 2, access, ''],
  [
    /^memory\.(copy|fill)$/,
    3,
    ([to, from, size], { instruction: { name }, leaks }) => {
      const above = (/** @type {Operand} */ { value }) => `${value} i32.const ${SHADOW} i32.add`;
      const source = name === 'memory.copy' ? `${leaks(from)} ${above(from)}` : from.shadow;
      return `${leaks(to)} ${leaks(size)} ${above(to)} ${source} ${size.value} ${name}`;
    },
    '',
  ],
  [/^memory\.size$/, 0, () => zero('i32'), 'i32'],
  [/^memory\.grow$/, 1, ([pages], { leaks }) => `${leaks(pages)} ${zero('i32')}`, 'i32'],
  [
    /^i\d+\.(div|rem)_[su]$/,
    2,
    ([a, b], { leaks, type }) => `${leaks(a)} ${leaks(b)} ${zero(type)}`,
  ],
  [/^i64x2\.extract_lane$/, 1, moved, 'i64'],
  [/\.extract_lane/, 1, moved, 'i32'],
  [/^[iv].*\.(wrap_|extend|splat)/, 1, moved],
  [/\.(replace_lane|shuffle)$/, 2, moved],
  [/^v128\.not$/, 1, union],
  [/\.(or|xor|andnot)$/, 2, union],
  [/^v128\.bitselect$/, 3, union],
  [
    // A public zero hides the other bit.
    /\.and$/,
    2,
    ([a, b], { type }) =>
      `${a.shadow} ${b.shadow} ${b.value} ${type}.or ${type}.and ${b.shadow} ${a.value} ${type}.and ${type}.or`,
  ],
  [
    /\.(shl|shr_[su]|rot[lr])$/,
    2,
    ([a, count], context) =>
      `${a.shadow} ${count.value} ${context.instruction.name} ${whole([count], context)} ${context.type}.or`,
  ],
  [
    // A carry runs upwards, so the lowest secret bit spoils those above it: u | −u.
    /^i\d+\.(add|sub|mul)$/,
    2,
    (operands, context) => {
      const [u, { type }] = [union(operands, context), context];
      return `${u} ${zero(type)} ${u} ${type}.sub ${type}.or`;
    },
  ],
  [/^i\d+\.eqz$/, 1, anyIsSecret, 'i32'],
  [/^i\d+\.(eq|ne|[lg][te]_[su])$/, 2, anyIsSecret, 'i32'],
  [/\.(any_true|all_true|bitmask)$/, 1, whole, 'i32'],
  [/^i.*\.(clz|ctz|popcnt|neg|abs|extadd_.*)$/, 1, whole],
  [/^i\d+x\d+\.(add|sub|mul|extmul|dot|min|max|narrow|swizzle|eq|ne|[lg][te])(_|$)/, 2, whole],
];
