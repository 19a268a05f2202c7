// Buttons that lie over the map's cells. They outlast each redrawing, and so keep the focus.
import type { MethodPair } from 'curvecraft/lab';
import { COORDINATES, MULTIPLIERS } from '../catalogue.js';
import { el, fill } from '../ui/dom.js';
import { quote } from '../ui/format.js';
import { announce, type Setting } from '../ui/settings.js';
import { frameOf } from './chart.js';
import type { Metric } from './metrics.js';
import { cellKey, type Grid, placesOf } from './model.js';

/** The selected cell, as a setting. One tab stop holds all the cells; arrow keys move within it. */
export class Picker implements Setting {
  readonly key = 'cell';
  readonly element = el('div', { class: 'picker', role: 'group', 'aria-label': 'Cells' });
  readonly problem = el('p', { class: 'problem', role: 'alert' });
  #chosen: string | null = null;
  /** The best cell of a whole map, which a link opens if none is chosen. */
  #best: string | null = null;
  #linked = false;
  #buttons: HTMLButtonElement[] = [];
  #columns = 0;

  constructor() {
    this.element.addEventListener('keydown', (event) => {
      const columns = this.#columns;
      const from = this.#buttons.indexOf(event.target as HTMLButtonElement);
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[
        event.key
      ];
      if (step === undefined) return;
      event.preventDefault();
      this.#buttons[from + step]?.focus();
      this.#buttons[from + step]?.click();
    });
  }

  load(text: string | null) {
    this.#chosen = text;
    this.#linked = text !== null;
    this.problem.textContent = '';
  }

  save() {
    const key = this.#chosen ?? this.#best;
    return key && encodeURIComponent(key).replace('%3A', ':');
  }

  /** Drops the choice, so that the best cell shows. */
  release() {
    this.load(null);
    announce(this.element);
  }

  /** Takes note of the best cell, or that there is none. */
  crown(best: MethodPair | undefined) {
    const before = this.save();
    this.#best = best ? cellKey(best) : null;
    if (this.save() !== before) announce(this.element);
  }

  /** The place chosen in a map. A choice that the map lacks is dropped. */
  chosenIn(grid: Grid): MethodPair | undefined {
    const found = placesOf(grid).find((pair) => cellKey(pair) === this.#chosen);
    const lost = found ? null : this.#chosen;
    const linked = this.#linked;
    this.#linked = false;
    if (lost === null) return found;
    this.#chosen = null;
    if (linked)
      this.problem.textContent = `The link asks for the cell ${quote(lost)}, which this map lacks.`;
    else announce(this.element);
    return undefined;
  }

  /** Covers the map as drawn at this width, and marks the cell on show. */
  cover(grid: Grid, width: number, shown: MethodPair, metric: Metric) {
    const places = placesOf(grid);
    if (places.map(cellKey).join() !== this.#buttons.map(({ value }) => value).join()) {
      this.#buttons = places.map((pair) => this.#button(pair));
      this.#columns = grid.columns.length;
      fill(this.element, ...this.#buttons);
    }
    const { marginLeft, marginTop, height } = frameOf(width, grid);
    Object.assign(this.element.style, {
      left: `${marginLeft}px`,
      top: `${marginTop}px`,
      height: `${height - marginTop}px`,
      gridTemplateColumns: `repeat(${this.#columns}, 1fr)`,
    });
    for (const [i, button] of this.#buttons.entries()) {
      const { coordinates, multiplier } = places[i];
      const cell = grid.cells.get(button.value);
      const lack = grid.valid.has(button.value) ? 'not measured' : 'does not apply';
      const value = cell ? metric.format(metric.of(cell)) : lack;
      button.ariaLabel = `${COORDINATES[coordinates]}, ${MULTIPLIERS[multiplier]}: ${value}`;
      const selected = button.value === cellKey(shown);
      button.ariaPressed = String(selected);
      button.tabIndex = selected ? 0 : -1;
    }
  }

  #button(pair: MethodPair) {
    const button = el('button', { type: 'button', value: cellKey(pair) });
    button.addEventListener('click', () => {
      this.#chosen = button.value;
      this.problem.textContent = '';
      announce(button);
    });
    return button;
  }
}
