// Buttons that lie over the map's cells. They outlast each redrawing, and so keep the focus.
import type { MethodPair } from 'curvecraft/lab';
import { COORDINATES, MULTIPLIERS } from '../catalogue.js';
import { el, fill } from '../ui/dom.js';
import { quote } from '../ui/format.js';
import { announce, type Setting } from '../ui/settings.js';
import { frameOf } from './chart.js';
import { cellKey, type Grid, placesOf } from './model.js';

/** The selected cell, as a setting. One tab stop holds all the cells; arrow keys move within it. */
export class Picker implements Setting {
  readonly key = 'cell';
  readonly element = el('div', { class: 'picker', role: 'group', 'aria-label': 'Cells' });
  readonly problem = el('p', { class: 'problem', role: 'alert' });
  #chosen: string | null = null;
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
    return this.#chosen && encodeURIComponent(this.#chosen).replace('%3A', ':');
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
  cover(grid: Grid, width: number, shown: MethodPair) {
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
    for (const button of this.#buttons) {
      const selected = button.value === cellKey(shown);
      button.ariaPressed = String(selected);
      button.tabIndex = selected ? 0 : -1;
    }
  }

  #button(pair: MethodPair) {
    const label = `${COORDINATES[pair.coordinates]}, ${MULTIPLIERS[pair.multiplier]}`;
    const button = el('button', { type: 'button', value: cellKey(pair), 'aria-label': label });
    button.addEventListener('click', () => {
      this.#chosen = button.value;
      this.problem.textContent = '';
      announce(button);
    });
    return button;
  }
}
