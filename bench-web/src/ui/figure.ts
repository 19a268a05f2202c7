// A chart with the table behind it.
import { type Child, el, fill } from './dom.js';
import { hint } from './field.js';

/** Rows of text under column headings. The first `keys` columns name a row; the rest are figures. */
export interface Table {
  columns: string[];
  keys: number;
  rows: string[][];
}

/** A table that scrolls sideways where it must, by keyboard too. */
export function table(caption: string, { columns, keys, rows }: Table): HTMLElement {
  const align = (i: number) => (i < keys ? 'key' : 'number');
  const head = columns.map((text, i) => el('th', { scope: 'col', class: align(i) }, text));
  const body = rows.map((row) =>
    el(
      'tr',
      {},
      ...row.map((text, i) =>
        i < keys
          ? el('th', { scope: 'row', class: align(i) }, text)
          : el('td', { class: align(i) }, text),
      ),
    ),
  );
  return el(
    'div',
    { class: 'scroll', tabindex: 0, role: 'group', 'aria-label': caption },
    el('table', {}, el('thead', {}, el('tr', {}, ...head)), el('tbody', {}, ...body)),
  );
}

/** The options that give a plot the page's type and colours. */
export const plotStyle = (ariaLabel: string) => ({
  ariaLabel,
  style: { fontFamily: 'inherit', fontSize: '12px', overflow: 'visible', background: 'none' },
});

/** The options of an axis with its label centred on it. */
export const labelledAxis = (label: string) =>
  ({
    label,
    labelAnchor: 'center',
    labelArrow: 'none',
    labelOffset: 36,
    color: 'var(--muted)',
  }) as const;

/** What a figure shows. Both are asked for only when they can be seen. */
export interface Content {
  chart(width: number): Node;
  table(): Table;
  /** Content with the same key as that on show is not drawn again. */
  key?: string;
}

/** A chart that follows the width of its place, and a table that folds out below it. */
export class Figure {
  readonly element: HTMLElement;
  /** The box that the chart fills. */
  readonly stage = el('div', { class: 'stage' });
  #canvas = el('div');
  #scrolls = hint();
  #box = el('div');
  #details = el('details', { class: 'data' }, el('summary', {}, 'Table'), this.#scrolls, this.#box);
  #content: Content | undefined;
  #width = 0;
  #frame = 0;

  constructor(
    private readonly caption: string,
    ...below: Child[]
  ) {
    this.stage.append(this.#canvas);
    this.element = el('figure', {}, this.stage, ...below, this.#details);
    this.#details.addEventListener('toggle', () => this.#tabulate());
    new ResizeObserver(() => {
      if (this.stage.clientWidth !== this.#width) this.#schedule();
    }).observe(this.stage);
  }

  /** Shows new content in the next frame. */
  show(content: Content) {
    if (content.key !== undefined && content.key === this.#content?.key) return;
    this.#content = content;
    this.#schedule();
  }

  #schedule() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      this.#width = this.stage.clientWidth;
      if (!this.#content || this.#width === 0) return;
      const chart = this.#content.chart(this.#width);
      fill(this.#canvas, chart);
      // Each plot is one image. Plot's own labels for its parts, such as “rule”, say nothing.
      for (const plot of Array.from(this.#canvas.querySelectorAll('svg'))) plot.role = 'img';
      for (const part of Array.from(this.#canvas.querySelectorAll('svg [aria-label]')))
        part.removeAttribute('aria-label');
      this.#tabulate();
    });
  }

  #tabulate() {
    if (!this.#content || !this.#details.open) return;
    const fresh = table(this.caption, this.#content.table());
    const shown = this.#box.querySelector('.scroll') ?? this.#box.appendChild(fresh);
    // The box stays, and with it the focus and the scroll position.
    fill(shown, ...fresh.children);
    // A phone shows no scroll bar.
    const ways = [
      ...(shown.scrollHeight > shown.clientHeight ? ['down'] : []),
      ...(shown.scrollWidth > shown.clientWidth ? ['sideways'] : []),
    ];
    this.#scrolls.textContent = ways.length > 0 ? `The table scrolls ${ways.join(' and ')}.` : '';
  }
}

/** A legend. Each entry's class draws its swatch. */
export function legend(entries: Record<string, string>) {
  const items = Object.entries(entries).map(([swatch, text]) =>
    el('li', {}, el('i', { class: `swatch ${swatch}` }), text),
  );
  return el('ul', { class: 'legend' }, ...items);
}
