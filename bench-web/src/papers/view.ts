// Papers: each one's claim beside what this browser measures.
import type { PaperId } from 'curvecraft/lab';
import { keysOf } from '../catalogue.js';
import { helper } from '../engine.js';
import { el } from '../ui/dom.js';
import { withLab } from '../ui/loading.js';
import { RunBar } from '../ui/run-bar.js';
import { several } from '../ui/settings.js';
import { benchLayout, heading, notes, type View } from '../ui/view.js';
import { PaperCard } from './card.js';
import type { Findings } from './model.js';
import { claimRowOf, rowOf } from './rows.js';

const PAPERS: Record<PaperId, string> = {
  brumley: 'Brumley: λ coordinates',
  'gueron-krasnov': 'Gueron and Krasnov: P-256',
  king: 'King: pipelined tables',
  atay: 'Atay et al.: five systems',
  ternary: 'Ternary multiplication',
};

const NOTES = {
  'Speed-ups':
    'Each row sets a candidate against a baseline; right of 1× the candidate wins. The square prices the operation counts at the prices on its card, so it shows the arithmetic apart from this machine.',
  Verdicts:
    'A gain holds if it has the paper’s direction and at least two thirds of its size, and partly holds if less is left. A claim takes the verdict of its comparisons, and is settled once everything that their intervals allow gives the same one. The authors had other hardware and other baselines, so a difference need not be their error.',
  Method:
    'These are the experiments of npm run papers, run in a Web Worker. Both sides are checked, warmed up and timed by turns. All the confidence intervals of a paper hold together in 19 runs of 20.',
};

/** The third view. */
export function papersView(): View {
  const chosen = several(
    { key: 'papers', label: 'Papers', initial: keysOf(PAPERS) },
    { '': PAPERS },
  );
  const list = el('div', { class: 'stack' });
  const cards = new Map<PaperId, PaperCard>();

  const findings = new Map<PaperId, Findings>();
  const findingsOf = (id: PaperId) => findings.get(id) ?? { rows: [], verdicts: [] };

  function draw() {
    bar.follow();
    for (const [id, card] of cards) {
      card.element.hidden = !chosen.value.includes(id);
      card.show(findingsOf(id));
    }
  }

  /** The papers come with the lab, which loads when the view is first shown. */
  const lab = withLab(async () => {
    draw();
    for (const paper of await helper.call('papers', null)) {
      if (cards.has(paper.id)) continue;
      const card = new PaperCard(paper);
      cards.set(paper.id, card);
      list.append(card.element);
    }
    draw();
  });
  const { refresh } = lab;

  const bar: RunBar<'experiments'> = new RunBar({
    id: 'papers',
    job: 'experiments',
    verb: 'Run the experiments',
    ready: refresh,
    order: () => chosen.value,
    obstacle: () => (chosen.value.length > 0 ? undefined : [chosen, 'Pick at least one paper.']),
    begin(ids) {
      for (const id of ids) findings.delete(id);
      return ({ result: { row, verdicts } }) => {
        const { rows } = findingsOf(row.paper);
        rows[row.done - 1] = row;
        findings.set(row.paper, { rows, verdicts });
      };
    },
    draw,
    rows: () =>
      chosen.value
        .map(findingsOf)
        .flatMap(({ rows, verdicts }) => [...rows.map(rowOf), ...verdicts.map(claimRowOf)]),
  });

  const element = benchLayout({
    heading: heading(
      'Do the papers hold up?',
      'Five papers on elliptic-curve arithmetic: each one’s claim, beside what this browser measures.',
    ),
    bar: bar.element,
    settings: [chosen.element],
    results: [lab.element, list, notes('How to read it', NOTES)],
  });
  return { id: 'papers', name: 'Papers', element, settings: [chosen], refresh };
}
