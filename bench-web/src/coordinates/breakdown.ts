// The selected cell: its time, its counts and its code.
import type { Ranking } from 'curvecraft/bench';
import type { MethodPair } from 'curvecraft/lab';
import { COUNTS, keysOf, whyNot } from '../catalogue.js';
import { button, el, fill, write } from '../ui/dom.js';
import { hint } from '../ui/field.js';
import { table } from '../ui/figure.js';
import { duration, fasterOrSlower, interval, whole } from '../ui/format.js';
import { nameOf, standingOf } from './best.js';
import { type Metric, TIME } from './metrics.js';
import { type Cell, cellKey, type Grid, standIn } from './model.js';
import { snippet } from './snippet.js';

function againstTuned({ overTuned }: Cell, { tuned }: Grid): string {
  if (!overTuned || !tuned) return '';
  const path = `the tuned, constant-time path, which takes ${duration(tuned)}`;
  const speedUp = `The speed-up’s interval is ${interval(overTuned)}.`;
  if (overTuned.relation === 'tie') return `It ties with ${path}. ${speedUp}`;
  if (overTuned.relation === 'not settled')
    return `It is not settled whether it beats ${path} (${interval(overTuned)}).`;
  return `It is ${fasterOrSlower(overTuned.median)} than ${path}. ${speedUp}`;
}

function figures(cell: Cell, grid: Grid, metric: Metric) {
  const { microseconds, rounds, counts } = cell;
  const groups = [counts, counts.precomputation, counts.validation];
  const rows = keysOf(COUNTS)
    .filter((kind) => groups.some((group) => group[kind] > 0))
    .map((kind) => [COUNTS[kind], ...groups.map((group) => whole(group[kind]))]);
  const columns = ['Count', 'Each call', 'Stored tables', 'Key checks'];
  return [
    ...(metric === TIME
      ? []
      : [el('strong', { class: 'figure' }, whole(metric.of(cell))), hint(`${metric.label}.`)]),
    el('strong', { class: 'figure' }, duration(microseconds)),
    hint(`Timed in ${rounds} ${rounds === 1 ? 'round' : 'rounds'}. `, againstTuned(cell, grid)),
    table('Operation counts', { columns, keys: 1, rows }),
  ];
}

/** The panel under the map. */
export class Breakdown {
  readonly element: HTMLElement;
  #title = el('h2', { 'aria-live': 'polite' });
  #figures = el('div');
  #code = el('code');
  #copy = button('Copy', () => this.#copyCode(), 'small');
  #source = el(
    'div',
    {},
    el('div', { class: 'spread' }, el('h3', {}, 'Reproduce it'), this.#copy),
    el('pre', { tabindex: 0, role: 'group', 'aria-label': 'Code' }, this.#code),
  );

  constructor() {
    const facts = el('div', {}, this.#title, this.#figures);
    const attributes = { class: 'card breakdown', 'aria-label': 'Selected cell' };
    this.element = el('section', attributes, facts, this.#source);
  }

  /** Shows a place of the map, measured or not. */
  show(grid: Grid, pair: MethodPair, metric: Metric, best: Ranking<string>) {
    const key = cellKey(pair);
    const cell = grid.cells.get(key);
    const valid = grid.valid.has(key);
    const title = [nameOf(pair), standingOf(pair, best)].filter(Boolean).join(': ');
    write(this.#title, title);
    const other = standIn(grid.order, pair);
    const obstacle = grid.allowed.has(key)
      ? 'This does not apply: ECDH multiplies only the public key, which has no stored table unless you ask.'
      : `This does not apply: ${whyNot(pair)}.`;
    const aside = valid && other && `The public key has no stored table, so it takes ${other}.`;
    const shown = cell
      ? figures(cell, grid, metric)
      : [hint(valid ? 'Not measured yet.' : obstacle)];
    fill(this.#figures, ...shown, aside ? hint(aside) : undefined);
    this.#source.hidden = !valid;
    const code = snippet(grid.order, pair);
    if (this.#code.textContent === code) return;
    this.#code.textContent = code;
    this.#copy.textContent = 'Copy';
  }

  async #copyCode() {
    try {
      await navigator.clipboard.writeText(this.#code.textContent);
      this.#copy.textContent = 'Copied';
    } catch {
      getSelection()?.selectAllChildren(this.#code);
      this.#copy.textContent = 'Selected';
    }
  }
}
