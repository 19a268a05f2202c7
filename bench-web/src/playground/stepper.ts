// Steps through a multiplication on a small curve.
import { COORDINATES, MULTIPLIERS, SMALL, whyNot } from '../catalogue.js';
import { helper } from '../engine.js';
import { button, el, entry, fill } from '../ui/dom.js';
import { hint } from '../ui/field.js';
import { Figure, legend } from '../ui/figure.js';
import { fieldCost } from '../ui/format.js';
import { withLab } from '../ui/loading.js';
import { integer, select } from '../ui/settings.js';
import type { Walk } from '../worker/walk.js';
import { pointPlot } from './plot.js';
import { actionOf, multipleOf, placeOf, rawOf, remarksOn, tableOf } from './steps.js';

const MAX_SCALAR = 9999;

function digitsOf({ digits, radix, triplings, spacing = Infinity }: Walk, position?: number) {
  const cells = digits.map((digit, i) =>
    el(
      'li',
      { 'aria-current': i % spacing === position && 'step' },
      String(digit).replace('-', '−'),
    ),
  );
  const term = `Digits in radix ${radix === 'tau' ? 'τ' : radix}, highest first`;
  const rest = triplings === undefined ? '' : `, besides 3^${triplings}`;
  return entry(term + rest, el('ol', { class: 'digits' }, ...cells.reverse()));
}

/** The state after `taken` steps. */
function readout(walk: Walk, k: number, taken: number) {
  const move = walk.moves[taken - 1];
  const product = `${k}G = ${placeOf(walk.result)}`;
  const reduced = k >= walk.order ? `, which is ${multipleOf(walk.result)}` : '';
  const step = move ? `${actionOf(move)}: ${multipleOf(move)} = ${placeOf(move)}` : 'Start';
  return [
    digitsOf(walk, move?.position),
    entry(`Step ${taken} of ${walk.moves.length}`, step),
    entry('Raw coordinates', move ? rawOf(move) : '–'),
    entry('Cost so far', move ? fieldCost(move.counts) : '–'),
    entry(
      `Result (G has order ${walk.order})`,
      taken === walk.moves.length ? product + reduced : '…',
    ),
  ];
}

/** The second half of the playground. */
export function stepperPanel() {
  const curve = select({ key: 'small', label: 'Small curve', initial: 'f97' }, { '': SMALL });
  const coordinates = select(
    { key: 'system', label: 'Coordinates', initial: 'jacobian' },
    { '': COORDINATES },
  );
  const multiplier = select(
    { key: 'multiplier', label: 'Multiplier', initial: 'naf' },
    { '': MULTIPLIERS },
  );
  const scalar = integer({ key: 'k', label: 'Multiply G by', initial: 59 }, MAX_SCALAR);

  const key = legend({
    point: 'Multiple of G',
    outside: 'Other point',
    time: 'Accumulator',
    counts: 'Running point',
  });
  const figure = new Figure('Steps and points', key);
  const slider = el('input', { type: 'range', min: 0, max: 0, 'aria-label': 'Step' });
  const state = el('dl', { class: 'readout', 'aria-live': 'polite' });
  const remarks = el('div');
  const lab = withLab(() => update(++turn));
  let current: { walk: Walk; k: number; order: string } | undefined;
  let turn = 0;

  function draw() {
    if (!current) return;
    const { walk, k } = current;
    const taken = slider.valueAsNumber;
    fill(state, ...readout(walk, k, taken));
    figure.show({ chart: (width) => pointPlot(walk, taken, width), table: () => tableOf(walk) });
  }

  function move(by: number) {
    slider.valueAsNumber += by;
    draw();
  }

  async function update(mine: number) {
    const { pairs } = await helper.call('methods', curve.value);
    if (mine !== turn) return;
    coordinates.restrict([...new Set(pairs.map((pair) => pair.coordinates))], 'not on this curve');
    const inSystem = pairs.filter((pair) => pair.coordinates === coordinates.value);
    multiplier.restrict(
      inSystem.map((pair) => pair.multiplier),
      (each) => whyNot({ coordinates: coordinates.value, multiplier: each }),
    );
    const order = {
      curve: curve.value,
      coordinates: coordinates.value,
      multiplier: multiplier.value,
      k: scalar.value,
    };
    if (JSON.stringify(order) === current?.order) return;
    const walk = await helper.call('walk', order);
    if (mine !== turn) return;
    current = { walk, k: order.k, order: JSON.stringify(order) };
    fill(remarks, ...remarksOn(walk, order.k).map((remark) => hint(remark)));
    slider.max = String(walk.moves.length);
    slider.valueAsNumber = 1;
    draw();
  }

  slider.addEventListener('input', draw);
  const settings = [curve, coordinates, multiplier, scalar];
  const transport = el(
    'div',
    { class: 'actions' },
    button('Back', () => move(-1)),
    slider,
    button('Next', () => move(1), 'primary'),
  );
  const footnote = hint(
    'M is a field product, S a squaring and I an inversion. The cost includes a window’s table, but no stored table.',
  );
  const element = el(
    'article',
    { class: 'card', 'aria-label': 'Step through a multiplication' },
    el('h2', {}, 'Step through a multiplication'),
    el('div', { class: 'controls' }, ...settings.map((each) => each.element)),
    el(
      'div',
      { class: 'stepper' },
      figure.element,
      el('div', { class: 'pane' }, transport, state, footnote, remarks, lab.element),
    ),
  );
  return { element, settings, refresh: lab.refresh };
}
