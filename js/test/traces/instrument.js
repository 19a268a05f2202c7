// Rewrites a WebAssembly module so that it hashes each value that steers it: every condition, address,
// length of a copy and operand of a division. Two runs with one hash took the same steps.
import loadWabt from 'wabt';

const wabt = await loadWabt();

/** For each instruction that can leak, the types of the operands from the first that it leaks. */
const LEAKS = [
  [/^(if|br_if|br_table|select|call_indirect|memory\.grow)$/, () => ['i32']],
  [/^v128\.(load\d+_lane|store)/, () => ['i32', '-v128']],
  [/^\w+\.load/, () => ['i32']],
  [/^(\w+)\.store/, (type) => ['i32', `-${type}`]],
  [/^(i\d+)\.(div|rem)_/, (type) => [type, type]],
  [/^memory\.copy/, () => ['i32', 'i32', 'i32']],
  [/^memory\.fill/, () => ['i32', '-i32', 'i32']],
];

/** A function that gives its arguments back, and hashes those whose type has no minus. */
function recorder(operands) {
  const types = operands.join(' ').replaceAll('-', '');
  const mix = (type, i) => `
    local.get ${i} ${type === 'i32' ? 'i64.extend_i32_u' : ''} global.get $trace i64.xor
    i64.const 0x9e3779b97f4a7c15 i64.mul i64.const 29 i64.rotl i64.const 1 i64.add global.set $trace`;
  return `(func $${operands.join('_')} (param ${types}) (result ${types})
    ${operands.map((type, i) => (type.startsWith('-') ? '' : mix(type, i))).join('')}
    ${operands.map((_, i) => `local.get ${i}`).join(' ')})`;
}

/** The module with the export `trace`. `edit` may first change its text, of one instruction a line. */
export function instrument(bytes, edit = (text) => text) {
  const original = wabt.readWasm(bytes, {});
  const recorders = new Map();
  const text = edit(original.toText({})).replace(/^ +([a-z][\w.]*)/gm, (line, instruction) => {
    const [pattern, operandsOf] = LEAKS.find(([pattern]) => pattern.test(instruction)) ?? [];
    if (!pattern) return line;
    const operands = operandsOf(pattern.exec(instruction)[1]);
    const name = operands.join('_');
    if (!recorders.has(name)) recorders.set(name, recorder(operands));
    return `call $${name} ${line}`;
  });
  const parsed = wabt.parseWat(
    'module.wat',
    `${text.trimEnd().slice(0, -1)}
     (global $trace (export "trace") (mut i64) (i64.const 0)) ${[...recorders.values()].join('\n')})`,
  );
  const { buffer } = parsed.toBinary({});
  for (const module of [original, parsed]) module.destroy();
  return buffer;
}
