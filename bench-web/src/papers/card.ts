// A paper: the verdicts on its claims, and each of its experiments in a line that folds out into a chart.
import type { Paper, PaperRow, Verdict } from 'curvecraft/lab';
import { COUNTS, keysOf } from '../catalogue.js';
import { el, fill } from '../ui/dom.js';
import { hint } from '../ui/field.js';
import { Figure, legend } from '../ui/figure.js';
import { quote, times } from '../ui/format.js';
import { experimentChart } from './chart.js';
import type { Findings } from './model.js';
import { namesOf, tableOf } from './rows.js';

function range(ratios: number[]): string {
  const [low, high] = [times(Math.min(...ratios)), times(Math.max(...ratios))];
  return low === high ? low : `${low} to ${high}`;
}

function tallyOf(rows: PaperRow[]): string {
  if (rows.length === 0) return 'Not measured yet.';
  const measured = `${rows.length} of ${rows[0].total} comparisons measured.`;
  return rows.length < rows[0].total ? `${measured} The verdicts need them all.` : measured;
}

function pricesOf({ prices, pricesFrom }: Paper): string {
  const each = keysOf(COUNTS).flatMap((kind) =>
    kind in prices ? `${COUNTS[kind]} ${prices[kind]}` : [],
  );
  const source = pricesFrom ? `It gives no prices, so these are from ${pricesFrom}` : 'Its prices';
  return `${source}: ${each.join(', ')}.`;
}

function verdictItem({ claim, outcome, reason, experiments }: Verdict) {
  const kind = outcome === 'holds' ? 'good' : outcome === 'does not hold' && 'bad';
  const word = el('strong', { class: kind }, `${outcome[0].toUpperCase()}${outcome.slice(1)}: `);
  const see = experiments.length > 0 && ` See ${experiments.map(quote).join(', ')}.`;
  return el('li', {}, word, claim, hint(reason, see));
}

function experimentPanel(name: string, open: boolean) {
  const key = legend({
    claim: 'Claimed',
    time: 'Time here, with its interval',
    counts: 'Operation counts',
  });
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
    figure.show({
      key: JSON.stringify(rows),
      chart: (width) => experimentChart(rows, width),
      table: () => tableOf(rows),
    });
  }
  return { element, show };
}

/** A paper's card, with what has been found of it. */
export class PaperCard {
  readonly element: HTMLElement;
  #tally = hint(tallyOf([]));
  #verdicts = el('ul', { class: 'verdicts' });
  #list = el('div');
  #panels = new Map<string, ReturnType<typeof experimentPanel>>();

  constructor(paper: Paper) {
    const { authors, title, claim } = paper;
    const claimed = el('p', { class: 'claim-text' }, claim);
    const parts = [hint(authors), el('h2', {}, title), claimed, this.#verdicts, this.#tally];
    this.element = el(
      'article',
      { class: 'card paper' },
      ...parts,
      this.#list,
      hint(pricesOf(paper)),
    );
  }

  /** Shows these findings in place of any others. The first experiment is open. */
  show({ rows, verdicts }: Findings) {
    fill(this.#verdicts, ...verdicts.map(verdictItem));
    this.#tally.textContent = tallyOf(rows);
    if (rows.length === 0) {
      this.#panels.clear();
      fill(this.#list);
    }
    for (const experiment of new Set(rows.map((row) => row.experiment))) {
      let panel = this.#panels.get(experiment);
      if (!panel) {
        panel = experimentPanel(experiment, this.#panels.size === 0);
        this.#panels.set(experiment, panel);
        this.#list.append(panel.element);
      }
      panel.show(rows.filter((row) => row.experiment === experiment));
    }
  }
}
