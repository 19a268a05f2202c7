// A paper: its claim, and each of its experiments in a line that folds out into a chart.
import type { Paper, PaperRow } from 'curvecraft/lab';
import { el, fill } from '../ui/dom.js';
import { hint } from '../ui/field.js';
import { Figure, legend } from '../ui/figure.js';
import { times } from '../ui/format.js';
import { experimentChart } from './chart.js';
import { namesOf, tableOf, VERDICTS, verdict } from './rows.js';

function range(ratios: number[]): string {
  const [low, high] = [times(Math.min(...ratios)), times(Math.max(...ratios))];
  return low === high ? low : `${low} to ${high}`;
}

function tallyOf(rows: PaperRow[]): string {
  if (rows.length === 0) return 'Not measured yet.';
  const counts = VERDICTS.flatMap((kind) => {
    const count = rows.filter((row) => verdict(row) === kind).length;
    return count > 0 ? `${count} ${kind}` : [];
  });
  const measured = `${rows.length} of ${rows[0].total} comparisons measured.`;
  return counts.length > 0
    ? `${measured} Against the paper’s figures: ${counts.join(', ')}.`
    : measured;
}

function experimentPanel(name: string, open: boolean) {
  const key = legend({ claim: 'Claimed', time: 'Time here', counts: 'Operation counts' });
  const figure = new Figure(name, key);
  const sides = hint();
  const gist = el('span', { class: 'hint' });
  const summary = el('summary', {}, el('h3', {}, name), gist);
  const element = el('details', { class: 'experiment', open }, summary, sides, figure.element);
  function show(rows: PaperRow[]) {
    const claimed = rows.filter((row) => row.claimed !== null);
    const claims = claimed.flatMap((row) => row.claimed ?? []);
    const here = (some: PaperRow[]) => `here ${range(some.map((row) => row.timeRatio))}`;
    gist.textContent =
      claims.length > 0 ? `claimed ${range(claims)} · ${here(claimed)}` : here(rows);
    sides.textContent = namesOf(rows[0], rows).shared;
    figure.show({ chart: (width) => experimentChart(rows, width), table: () => tableOf(rows) });
  }
  return { element, show };
}

/** A paper's card, with the rows that it has been given. */
export class PaperCard {
  readonly element: HTMLElement;
  readonly rows: PaperRow[] = [];
  #tally = hint(tallyOf([]));
  #list = el('div');
  #panels = new Map<string, ReturnType<typeof experimentPanel>>();

  constructor({ authors, title, claim }: Paper) {
    const claimed = el('p', { class: 'claim-text' }, claim);
    const parts = [hint(authors), el('h2', {}, title), claimed, this.#tally, this.#list];
    this.element = el('article', { class: 'card paper' }, ...parts);
  }

  /** Shows one more row. The first experiment is open. */
  add(row: PaperRow) {
    const { experiment } = row;
    this.rows.push(row);
    this.#tally.textContent = tallyOf(this.rows);
    let panel = this.#panels.get(experiment);
    if (!panel) {
      panel = experimentPanel(experiment, this.#panels.size === 0);
      this.#panels.set(experiment, panel);
      this.#list.append(panel.element);
    }
    panel.show(this.rows.filter((each) => each.experiment === experiment));
  }

  /** Forgets its rows. */
  clear() {
    this.rows.length = 0;
    this.#panels.clear();
    this.#tally.textContent = tallyOf([]);
    fill(this.#list);
  }
}
