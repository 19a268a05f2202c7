// The classroom: a curve from three numbers, and a signature on it step by step.
import { helper } from '../engine.js';
import { sentence } from '../playground/parts.js';
import { pointPlot } from '../playground/plot.js';
import { multipleOf, placeOf } from '../playground/steps.js';
import { button, el, entry, fill, reveal } from '../ui/dom.js';
import { hint } from '../ui/field.js';
import { Figure, legend } from '../ui/figure.js';
import { withLab } from '../ui/loading.js';
import { type Control, integer, typed } from '../ui/settings.js';
import { heading, type View } from '../ui/view.js';
import type { Equation } from '../worker/classroom.js';
import type { ResultOf } from '../worker/jobs.js';
import { type Step, stepsOf } from './steps.js';

/** The lab finds the points of fields up to this size. */
const MAX = 2 ** 20 - 1;

function card(title: string, controls: Control<unknown>[], ...content: Node[]) {
  const fields = el('div', { class: 'controls' }, ...controls.map((each) => each.element));
  return el(
    'article',
    { class: 'card', 'aria-label': title },
    el('h2', {}, title),
    fields,
    ...content,
  );
}

function groupPanel() {
  const p = integer({ key: 'p', label: 'The prime p', initial: 17 }, MAX);
  const [a, b] = ['a', 'b'].map((key) => integer({ key, label: key, initial: 2 }, MAX, -MAX));
  const generator = typed<Equation['generator']>(
    {
      key: 'g',
      label: 'The generator G',
      initial: undefined,
      note: hint('As x, y. Leave it empty to have one found.'),
    },
    'two whole numbers, as in 5, 1',
    (text) => {
      const [, x, y] = text.match(/^\(?(\d{1,7})[\s,]+(\d{1,7})\)?$/) ?? [];
      if (x) return { value: [Number(x), Number(y)] };
      return text === '' ? { value: undefined } : undefined;
    },
  );
  const figure = new Figure('Points', legend({ point: 'Multiple of G', outside: 'Other point' }));
  const facts = el('dl', { class: 'readout', 'aria-live': 'polite' });
  const problem = el('p', { class: 'problem', role: 'alert' });
  const aside = hint();
  const settings = [p, a, b, generator];

  function show(found: ResultOf<'group'>) {
    const group = 'refusal' in found ? undefined : found;
    problem.textContent = 'refusal' in found ? sentence(found.refusal) : '';
    aside.textContent = group && !group.drawn ? 'Its points are too many to draw.' : '';
    figure.element.hidden = !group?.drawn;
    if (!group) return fill(facts);
    fill(
      facts,
      entry('Points, with infinity', String(group.n * group.h)),
      entry('Generator', `G = ${placeOf({ at: group.generator })}`),
      entry('Its order, and the cofactor', `n = ${group.n}, h = ${group.h}`),
    );
    const { drawn } = group;
    if (!drawn) return;
    const rows = drawn.points.map((spot) => [placeOf(spot), multipleOf(spot)]);
    figure.show({
      chart: (width) => pointPlot({ ...drawn, moves: [] }, 0, width),
      table: () => ({ columns: ['Point', 'Multiple'], keys: 1, rows }),
    });
  }

  const results = el(
    'div',
    { class: 'stepper' },
    figure.element,
    el('div', { class: 'pane' }, facts, aside),
  );
  return {
    element: card('The curve y² = x³ + ax + b modulo p', settings, problem, results),
    settings,
    equation: (): Equation => ({ p: p.value, a: a.value, b: b.value, generator: generator.value }),
    show,
  };
}

function signaturePanel() {
  const d = integer({ key: 'd', label: 'The secret key d', initial: 7 }, MAX);
  const e = integer({ key: 'e', label: 'The message’s hash value e', initial: 26 }, MAX, 0);
  const k = integer({ key: 'k', label: 'The nonce k', initial: 10 }, MAX);
  const readout = el('dl', { class: 'readout', 'aria-live': 'polite' });
  const problem = el('p', { class: 'problem', role: 'alert' });
  let steps: Step[] = [];
  let shown = 1;

  function list(count: number) {
    shown = Math.max(1, Math.min(count, steps.length || count));
    fill(
      readout,
      ...steps.slice(0, shown).map(([purpose, sum], i) => entry(`${i + 1}. ${purpose}`, sum)),
    );
  }

  function goTo(count: number) {
    list(count);
    reveal(readout.lastElementChild);
  }

  const actions = el(
    'div',
    { class: 'actions pinned' },
    button('Back', () => goTo(shown - 1)),
    button('Next', () => goTo(shown + 1), 'primary'),
    button('Show all', () => goTo(steps.length)),
  );
  const note = hint(
    'Each is taken modulo n. A real nonce is secret and never used twice, or it gives away the key.',
  );
  return {
    element: card(
      'An ECDSA signature',
      [d, e, k],
      el('div', { class: 'pane' }, note, actions, problem, readout),
    ),
    settings: [d, e, k],
    numbers: () => ({ d: d.value, e: e.value, k: k.value }),
    /** Nothing is shown without a curve. */
    show(found?: ResultOf<'signature'>) {
      const worked = found && !('refusal' in found) ? stepsOf(found) : undefined;
      const refusal = found && 'refusal' in found ? sentence(found.refusal) : '';
      problem.textContent = worked?.failure ?? refusal;
      steps = worked?.steps ?? [];
      // The last step shows what went wrong.
      list(worked?.failure ? steps.length : shown);
    },
  };
}

/** The fifth view. */
export function classroomView(): View {
  const [curve, signing] = [groupPanel(), signaturePanel()];
  let turn = 0;
  /** The group on show, which a change of the signature's numbers leaves alone. */
  let shown: { key: string; group: ResultOf<'group'> } | undefined;
  const lab = withLab(async () => {
    const [mine, equation] = [++turn, curve.equation()];
    const key = JSON.stringify(equation);
    const [group, signature] = await Promise.all([
      key === shown?.key ? shown.group : helper.call('group', equation),
      helper.call('signature', { equation, ...signing.numbers() }),
    ]);
    if (mine !== turn) return;
    if (group !== shown?.group) curve.show(group);
    shown = { key, group };
    signing.show('refusal' in group ? undefined : signature);
  });
  const element = el(
    'section',
    { hidden: true },
    heading(
      'Follow a textbook',
      'Type a small curve to get its points, its order and a generator. Then sign on it, one step at a time.',
    ),
    el('div', { class: 'stack' }, curve.element, signing.element, lab.element),
  );
  const settings = [...curve.settings, ...signing.settings];
  return { id: 'classroom', name: 'Classroom', element, settings, refresh: lab.refresh };
}
