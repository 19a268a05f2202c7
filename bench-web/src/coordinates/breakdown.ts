// The selected cell: its time, its counts and its code.
import type { MethodPair } from 'curvecraft/lab';
import { COORDINATES, COUNTS, keysOf, MULTIPLIERS, whyNot } from '../catalogue.js';
import { button, el, fill } from '../ui/dom.js';
import { hint } from '../ui/field.js';
import { table } from '../ui/figure.js';
import { duration, fasterOrSlower, whole } from '../ui/format.js';
import { type Cell, cellKey, type Grid, standIn } from './model.js';
import { snippet } from './snippet.js';

function figures({ microseconds, rounds, counts }: Cell, { tuned }: Grid) {
  const { median, low, high } = microseconds;
  const groups = [counts, counts.precomputation, counts.validation];
  const rows = keysOf(COUNTS)
    .filter((kind) => groups.some((group) => group[kind] > 0))
    .map((kind) => [COUNTS[kind], ...groups.map((group) => whole(group[kind]))]);
  const columns = ['Count', 'Each call', 'Stored tables', 'Key checks'];
  return [
    el('strong', { class: 'figure' }, duration(median)),
    hint(
      `${duration(low)} to ${duration(high)} over ${rounds} ${rounds === 1 ? 'round' : 'rounds'}. `,
      tuned &&
        `${fasterOrSlower(tuned.median / median)} than the tuned, constant-time path, at ${duration(tuned.median)}.`,
    ),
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
  show(grid: Grid, pair: MethodPair, isBest: boolean) {
    const key = cellKey(pair);
    const cell = grid.cells.get(key);
    const valid = grid.valid.has(key);
    const title = `${COORDINATES[pair.coordinates]} with ${MULTIPLIERS[pair.multiplier]}${isBest ? ': the best' : ''}`;
    if (this.#title.textContent !== title) this.#title.textContent = title;
    const other = standIn(grid.order, pair);
    const obstacle = grid.allowed.has(key)
      ? 'This does not apply: ECDH multiplies only the public key, which has no stored table unless you ask.'
      : `This does not apply: ${whyNot(pair)}.`;
    const aside = valid && other && `The public key has no stored table, so it takes ${other}.`;
    const shown = cell ? figures(cell, grid) : [hint(valid ? 'Not measured yet.' : obstacle)];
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
