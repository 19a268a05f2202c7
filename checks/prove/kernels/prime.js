// What it takes for a prime field's kernel to be right.
import { divided, isWithin, meet, productOf } from '../algebra/integers.js';
import { combine, constant, plus, times } from '../algebra/polynomial.js';
import { eachCase } from '../algebra/words.js';
import { lanesOf } from '../machines/bytes.js';
import { demand } from '../refusal.js';
import { bitsIn } from './forms.js';
import { examples } from './search.js';

/** @typedef {import('../algebra/integers.js').Range} Range */
/** @typedef {import('../algebra/polynomial.js').Polynomial} Polynomial */
/** @typedef {import('../algebra/words.js').Words} Words */
/** @typedef {import('./forms.js').Form} Form */
/** @typedef {'mul' | 'square' | 'add' | 'sub' | 'half'} Operation */
/** @typedef {{ is: Polynomial, range: Range, shift: bigint }} Goal The result times 2^shift, modulo p. */

/** @type {(operation: Operation) => number} */
export const arityOf = (operation) => (operation === 'square' || operation === 'half' ? 1 : 2);

/** @type {(form: Form, operation: Operation, operands: Polynomial[], range: Range) => Goal} */
function goalOf({ shift }, operation, [a, b = a], [least, most]) {
  if (operation === 'add') return { is: plus(a, b), range: [2n * least, 2n * most], shift: 0n };
  if (operation === 'sub')
    return { is: plus(a, b, -1n), range: [least - most, most - least], shift: 0n };
  if (operation === 'half') return { is: a, range: [least, most], shift: 1n };
  return { is: times(a, b), range: productOf([least, most], [least, most]), shift };
}

/** @type {(form: Form, limbs: Polynomial[]) => Polynomial} */
const numberOf = ({ width }, limbs) =>
  combine(limbs.map((limb, i) => [limb, 1n << BigInt(width * i)]));

/** The limbs of any element within bounds. @type {(words: Words, form: Form, bounds: import('./forms.js').Bounds) => Polynomial[]} */
function anyElement(words, form, { value, limb, top }) {
  const limbs = Array.from({ length: form.count - 1 }, () => words.variable({ range: limb }));
  const [least, most] = words.range(numberOf(form, limbs));
  const range = divided([value[0] - most, value[1] - least], BigInt(form.width * limbs.length));
  return [...limbs, words.variable({ range: top ?? range })];
}

/** @type {(form: Form, value: bigint) => Polynomial[]} */
const limbsOf = ({ count, width }, value) =>
  Array.from({ length: count }, (_, i) =>
    constant(BigInt.asUintN(width, value >> BigInt(width * i))),
  );

/** @type {(words: Words, form: Form, limbs: Polynomial[], goal: Goal) => void} */
function judge(words, form, limbs, goal) {
  // The run may have assumed that some carries are 0 or 1. Adding what is then zero changes nothing,
  // but brings out how the result depends on the operands.
  const beyond = 1n << BigInt(form.width * form.count);
  const writings = words.assumedZero.reduce(
    (writings, zero) => writings.flatMap((x) => [x, plus(x, zero, beyond), plus(x, zero, -beyond)]),
    [numberOf(form, limbs)],
  );
  let [isRight, value] = [false, words.range(writings[0])];
  for (const x of writings) {
    const excess = words.expand(plus(times(x, 1n << goal.shift), goal.is, -1n));
    isRight ||= [...excess.above.values()].every((c) => c % form.p === 0n);
    const [least, most] = divided(words.range(excess.above), excess.shift);
    value = meet(value, divided([goal.range[0] + least, goal.range[1] + most], goal.shift));
    value = meet(value, words.closeRange(x));
  }
  const cannotHappen = words.assumedZero.length > 0 && value[0] > value[1];
  if (cannotHappen) return;
  demand(isRight, 'the result is not shown to be right modulo p');
  demand(isWithin(value, form.settled.value), 'the result may be out of its bounds');
  const fit = limbs.every((limb, i) => {
    const range = i + 1 < form.count ? form.settled.limb : form.settled.top;
    return !range || isWithin(words.closeRange(limb), range);
  });
  demand(fit, 'a limb of the result may be out of its bounds');
}

/**
 * The check that some code does `count` operations side by side: for all operands within their bounds,
 * each result is settled and is right modulo p.
 * @param {Form} form
 * @param {Operation} operation
 * @param {number} count
 * @returns {(run: import('./search.js').Run<Words>, isExample: boolean) => void}
 */
export const primeCheck = (form, operation, count) => (run, isExample) =>
  eachCase((words) => {
    const [bounds, arity] = [operation === 'half' ? form.settled : form.loose, arityOf(operation)];
    const values = examples(bitsIn(form.p) - 1);
    const operands = Array.from({ length: count * arity }, () =>
      isExample ? limbsOf(form, values.next().value) : anyElement(words, form, bounds),
    );
    const bytes = operands.map((limbs) => limbs.flatMap((limb) => words.write(limb, form.size)));
    const results = run(words, bytes, count);
    for (const [i, own] of lanesOf(operands, arity).entries()) {
      const limbs = lanesOf(results[i], form.size).map((limb) =>
        words.integer(limb, form.isSigned),
      );
      const numbers = own.map((limbs) => numberOf(form, limbs));
      const goal = goalOf(form, operation, numbers, bounds.value);
      // An example only finds the code. Its bounds are for the proof to judge.
      if (!isExample) judge(words, form, limbs, goal);
      else {
        const [excess] = words.range(
          plus(times(numberOf(form, limbs), 1n << goal.shift), goal.is, -1n),
        );
        demand(excess % form.p === 0n, 'it is wrong on the example');
      }
    }
  });
