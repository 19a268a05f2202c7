// Buttons that lie over the map's cells. They outlast each redrawing, and so keep the focus.
import type { Ranking } from 'curvecraft/bench';
import type { MethodPair } from 'curvecraft/lab';
import { COORDINATES, MULTIPLIERS } from '../catalogue.js';
import { el, fill } from '../ui/dom.js';
import { quote } from '../ui/format.js';
import { announce, named, type Setting } from '../ui/settings.js';
import { standingOf } from './best.js';
import { frameOf } from './chart.js';
import type { Metric } from './metrics.js';
import { cellKey, type Grid, placesOf } from './model.js';

/** The selected cell, as a setting. One tab stop holds all the cells; arrow keys move within it. */
export class Picker implements Setting {
  readonly key = 'cell';
  readonly element = el('div', { class: 'picker', role: 'group', 'aria-label': 'Cells' });
  readonly problem = el('p', { class: 'problem', role: 'alert' });
  #chosen: string | null = null;
  /** The link's own words for the choice, until the visitor changes a setting. */
  #linked: string | null = null;
  #buttons: HTMLButtonElement[] = [];
  #columns = 0;

  /** `onPoint` is called when a cell is chosen by a pointer, and not by a key. */
  constructor(private readonly onPoint: () => void) {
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
    const [first, second = ''] = text?.split(':') ?? [];
    const coordinates = text && named({ '': COORDINATES }, first);
    const multiplier = named({ '': MULTIPLIERS }, second);
    this.#chosen = coordinates && multiplier ? cellKey({ coordinates, multiplier }) : null;
    this.#linked = text;
  }

  save() {
    return this.#chosen;
  }

  /** Takes note that the visitor has moved on from the link. */
  unlink() {
    this.#linked = null;
  }

  /** Drops the choice, so that the best cell shows, and gives that cell the focus. */
  release(best: string) {
    this.#chosen = null;
    this.#buttons.find(({ value }) => value === best)?.focus();
    announce(this.element);
  }

  /** The place chosen in a map, if the map has it. */
  chosenIn(grid: Grid): MethodPair | undefined {
    const found = placesOf(grid).find((pair) => cellKey(pair) === this.#chosen);
    this.problem.textContent =
      found || this.#linked === null
        ? ''
        : `The link asks for the cell ${quote(this.#linked)}, which this map lacks.`;
    return found;
  }

  /** Covers the map as drawn at this width, and marks the cell on show. */
  cover(grid: Grid, width: number, shown: MethodPair, metric: Metric, best: Ranking<string>) {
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
      const facts = cell ? [metric.format(metric.of(cell)), standingOf(cell, best)] : [lack];
      button.ariaLabel = `${COORDINATES[coordinates]}, ${MULTIPLIERS[multiplier]}: ${facts.filter(Boolean).join(', ')}`;
      const selected = button.value === cellKey(shown);
      button.ariaPressed = String(selected);
      button.tabIndex = selected ? 0 : -1;
    }
  }

  #button(pair: MethodPair) {
    const button = el('button', { type: 'button', value: cellKey(pair) });
    button.addEventListener('click', ({ detail: clicks }) => {
      this.#chosen = button.value;
      announce(button);
      if (clicks > 0) this.onPoint();
    });
    return button;
  }
}
