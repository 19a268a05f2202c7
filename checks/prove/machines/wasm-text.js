// A WebAssembly module as lists of instructions. WABT decodes and encodes it.
import loadWabt from 'wabt';
import { demand } from '../refusal.js';

const wabt = await loadWabt();

/** @typedef {{ name: string, args: string[], text: string }} Instruction */
/** @typedef {{ params: string[], results: string[] }} Signature */
/** @typedef {Signature & { index: number, head: string, locals: string[], body: Instruction[] }} Func */
/**
 * @typedef {object} Module
 * @property {Func[]} functions
 * @property {Signature[]} types
 * @property {string[]} rest The text of its other fields.
 */

/** The words of each `(key …)` in a text. @type {(text: string, key: string) => string[]} */
export const listed = (text, key) =>
  [...text.matchAll(new RegExp(`\\(${key} ([^)]*)\\)`, 'g'))].flatMap(([, list]) =>
    list.split(' '),
  );

/** @type {(text: string) => Signature} */
export const signatureIn = (text) => ({
  params: listed(text, 'param'),
  results: listed(text, 'result'),
});

/** @type {(text: string) => Instruction} */
export function instruction(text) {
  const [name, ...args] = text.split(' ');
  return { name, args, text };
}

/** @type {(instruction: Instruction) => number} */
export const offsetOf = ({ text }) => Number(/offset=(\d+)/.exec(text)?.[1] ?? 0);

/** @type {(bytes: Uint8Array) => Module} */
export function decode(bytes) {
  demand(WebAssembly.validate(new Uint8Array(bytes)), 'it is not a valid module');
  const read = wabt.readWasm(bytes, { readDebugNames: false });
  const fields = read
    .toText({})
    .trimEnd()
    .slice(0, -1)
    .split(/\n {2}(?=\()/)
    .slice(1);
  read.destroy();
  const ofKind = (/** @type {string} */ kind) =>
    fields.filter((text) => text.startsWith(`(${kind} `));
  demand(ofKind('import').length + ofKind('start').length === 0, 'it has an import or a start');
  const functions = ofKind('func').map((text, index) => {
    const bare = text.slice(0, -1).replace(/ ?\(;.*?;\)| *;;.*/g, '');
    const [head, ...lines] = bare.split(/\n */);
    const locals = lines[0]?.startsWith('(local') ? listed(lines.splice(0, 1)[0], 'local') : [];
    return { index, head, ...signatureIn(head), locals, body: lines.map(instruction) };
  });
  const rest = fields.filter((text) => !text.startsWith('(func '));
  return { functions, types: ofKind('type').map(signatureIn), rest };
}

/** @type {(module: Module) => Uint8Array<ArrayBuffer>} */
export function encode({ functions, rest }) {
  const texts = functions.map(
    ({ head, locals, body }) =>
      `${head} (local ${locals.join(' ')})\n${body.map(({ text }) => text).join('\n')})`,
  );
  const parsed = wabt.parseWat('module.wat', `(module ${[...texts, ...rest].join('\n')})`);
  const { buffer } = parsed.toBinary({});
  parsed.destroy();
  return new Uint8Array(buffer);
}

/** The memory of a new instance. @type {(bytes: Uint8Array) => Uint8Array} */
export function initialMemory(bytes) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(bytes)));
  return new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer);
}
