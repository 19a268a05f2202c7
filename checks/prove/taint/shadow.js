// Rewrites a module so that it tracks which bits depend on secrets. Its own instructions stay as they
// are, in their order. Shadows live in new locals, and pass between functions in new globals.
import {
  decode,
  encode,
  initialMemory,
  instruction,
  listed,
  signatureIn,
} from '../machines/wasm-text.js';
import { demand } from '../refusal.js';
import { isSecret, RULES, SHADOW, zero } from './rules.js';

/** @typedef {import('../machines/wasm-text.js').Module} Module */
/** @typedef {import('./rules.js').Operand} Operand */
/**
 * What the functions of a module share.
 * @typedef {object} Whole
 * @property {Module} module
 * @property {number} cell
 * @property {Map<string, string>} globals The type of each new one, by name.
 * @property {string[]} sites Each place that may leak. The export `leak` is 1 + the index of one that did.
 */

const PAGE = 2 ** 16;

/** Traps when a call has used up the turns of loops that the export `turns` allows it. */
const TURN = `global.get $turns i32.eqz if unreachable end
  global.get $turns i32.const 1 i32.sub global.set $turns`;

/** The first value of the cell that `declassify` passes a word through. */
const CELL = '(public)';

/** @type {(whole: Whole, func: import('../machines/wasm-text.js').Func) => typeof func} */
function rewrite({ module, cell, globals, sites }, func) {
  const own = [...func.params, ...func.locals];
  const [locals, slots] = [[...own], new Map()];
  /** The number of a new local. @type {(name: string, type: string) => number} */
  const slot = (name, type) =>
    slots.get(name + type) ?? slots.set(name + type, locals.push(type) - 1).get(name + type);
  /** @type {(name: string, type: string) => string} */
  const global = (name, type) => globals.set(`${name}_${type}`, type) && `$${name}_${type}`;

  /** The types on the stack. @type {string[]} */
  const stack = [];
  /** @type {string[]} */
  const code = [];
  const labels = [{ height: 0, results: func.results, isLoop: false }];
  const shadowAt = (/** @type {number} */ depth) => slot(`stack${depth}`, stack[depth]);
  const shadowOf = (/** @type {number} */ local) => slot(`local${local}`, own[local]);
  /** Pushes a value whose shadow this code gives. @type {(type: string, shadow: string) => void} */
  const push = (type, shadow) =>
    void code.push(`${shadow} local.set ${shadowAt(stack.push(type) - 1)}`);
  /** @type {(count: number) => Operand[]} */
  const top = (count) =>
    stack.slice(stack.length - count).map((type, i) => ({
      type,
      value: `local.get ${slot(`operand${i}`, type)}`,
      shadow: `local.get ${shadowAt(stack.length - count + i)}`,
    }));
  /** @type {(count: number) => Operand[]} */
  function pop(count) {
    const operands = top(count);
    stack.length -= count;
    return operands;
  }
  /** Code that copies the operands on the real stack to where their `value` reads. @type {(operands: Operand[]) => string} */
  const copied = (operands) =>
    [
      ...operands.map(({ value }) => value.replace('get', 'set')).reverse(),
      ...operands.map(({ value }) => value),
    ].join(' ');
  /** Hands the results to a label. @type {(depth: number) => void} */
  function leave(depth) {
    const { results, isLoop } = labels[labels.length - 1 - depth];
    for (const [i, { type, shadow }] of top(isLoop ? 0 : results.length).entries()) {
      code.push(`${shadow} global.set ${global(`result${i}`, type)}`);
    }
  }
  /** @type {(results: string[]) => void} */
  function arrive(results) {
    for (const [i, type] of results.entries())
      push(type, `global.get ${global(`result${i}`, type)}`);
  }

  for (const [i, type] of func.params.entries()) {
    code.push(`global.get ${global(`param${i}`, type)} local.set ${shadowOf(i)}`);
  }
  /** 0 where control can reach. Elsewhere 1, and 1 more for each block that has opened since. */
  let dead = 0;
  for (const [at, current] of func.body.entries()) {
    const { name, args, text } = current;
    const [number, opens] = [Number(args[0]), ['block', 'loop', 'if'].includes(name)];
    /** @type {(operand: Operand) => string} */
    const leaks = (operand) => {
      const site = sites.push(`${name}, instruction ${at} of function ${func.index}`);
      return `${isSecret(operand)} if i32.const ${site} global.set $leak end`;
    };
    if (dead > 1 || (dead && name !== 'end' && name !== 'else')) {
      dead += opens ? 1 : name === 'end' ? -1 : 0;
      code.push(text);
      continue;
    }
    if (['if', 'br_if', 'br_table', 'select', 'call_indirect'].includes(name))
      code.push(leaks(pop(1)[0]));

    if (opens) {
      const { params, results } = signatureIn(text);
      demand(params.length === 0 && !text.includes('(type'), `unknown instruction ${text}`);
      labels.push({ height: stack.length, results, isLoop: name === 'loop' });
    } else if (name === 'end' || name === 'else') {
      const label = labels[labels.length - 1];
      label.isLoop = false;
      if (!dead) leave(0);
      [stack.length, dead] = [label.height, 0];
      code.push(text);
      if (name === 'end') arrive(labels.splice(-1)[0].results);
      continue;
    } else if (['br', 'br_if', 'br_table', 'return', 'unreachable'].includes(name)) {
      for (const depth of new Set(name === 'return' ? [labels.length - 1] : args.map(Number)))
        leave(depth);
      dead = Number(name !== 'br_if');
    } else if (name === 'call' || name === 'call_indirect') {
      const callee =
        name === 'call' ? module.functions[number] : module.types[Number(listed(text, 'type')[0])];
      for (const [i, { type, shadow }] of pop(callee.params.length).entries()) {
        code.push(`${shadow} global.set ${global(`param${i}`, type)}`);
      }
      code.push(text);
      arrive(callee.results);
      continue;
    } else if (name === 'select') {
      const [a, b] = pop(2);
      const condition = slot('condition', 'i32');
      push(a.type, `local.tee ${condition} ${a.shadow} ${b.shadow} local.get ${condition} select`);
    } else if (name === 'local.get') push(own[number], `local.get ${shadowOf(number)}`);
    else if (name === 'local.set' || name === 'local.tee') {
      code.push(`${(name === 'local.set' ? pop : top)(1)[0].shadow} local.set ${shadowOf(number)}`);
    } else if (name === 'global.get') push('i32', zero('i32'));
    else if (name === 'global.set') code.push(leaks(pop(1)[0]));
    else if (name === 'drop') pop(1);
    else if (name !== 'nop') {
      const found = RULES.find(([pattern]) => pattern.test(name));
      demand(found && !name.startsWith('f'), `unknown instruction ${name}`);
      const [, count, rule, type = /^i\d+\./.test(name) ? name.slice(0, 3) : 'v128'] = found;
      const operands = pop(count);
      const shadow = rule(operands, { instruction: current, type, leaks, cell });
      if (operands.some(({ value }) => `${shadow} `.includes(`${value} `)))
        code.push(copied(operands));
      if (type) push(type, shadow);
      else code.push(shadow);
    }
    // The module is to see only the memory below its shadows.
    code.push({ 'memory.size': 'global.get $pages', 'memory.grow': 'call $grow' }[name] ?? text);
    if (name === 'loop') code.push(TURN);
  }
  if (!dead) leave(0);
  return {
    ...func,
    locals: locals.slice(func.params.length),
    body: [instruction(code.join('\n'))],
  };
}

/**
 * The module that tracks secrets, and the places at which it may report one.
 * @param {Uint8Array} bytes
 */
export function withShadows(bytes) {
  const [module, image] = [decode(bytes), Buffer.from(initialMemory(bytes))];
  const cell = image.indexOf(CELL);
  demand(cell >= 0 && cell === image.lastIndexOf(CELL), 'the cell of `declassify` is not found');
  /** @type {Whole} */
  const whole = {
    module,
    cell,
    globals: new Map(['leak', 'turns'].map((name) => [name, 'i32'])),
    sites: [],
  };
  const functions = module.functions.map((func) => rewrite(whole, func));
  const rest = [
    ...module.rest.map((text) =>
      text.startsWith('(memory ') ? `(memory ${(2 * SHADOW) / PAGE})` : text,
    ),
    ...Array.from(whole.globals, ([name, type]) => {
      const exported = type === 'v128' ? '' : `(export "${name}")`;
      return `(global $${name} ${exported} (mut ${type}) (${zero(type)}))`;
    }),
    `(global $pages (mut i32) (i32.const ${image.length / PAGE}))`,
    `(func $grow (param i32) (result i32)
       global.get $pages global.get $pages local.get 0 i32.add global.set $pages
       global.get $pages i32.const ${SHADOW / PAGE} i32.gt_u if unreachable end)`,
  ];
  return { bytes: encode({ ...module, functions, rest }), sites: whole.sites };
}
