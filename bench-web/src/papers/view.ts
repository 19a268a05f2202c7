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
import { rowOf } from './rows.js';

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
    'A gain holds if it has the paper’s direction and at least two thirds of its size, and partly holds if less is left. A claim takes the verdict of its comparisons. The authors had other hardware and other baselines, so a difference need not be their error.',
  Method:
    'These are the experiments of npm run papers, run in a Web Worker. Both sides are checked, warmed up and timed by turns.',
};

/** The third view. */
export function papersView(): View {
  const chosen = several(
    { key: 'papers', label: 'Papers', initial: keysOf(PAPERS) },
    { '': PAPERS },
  );
  const list = el('div', { class: 'stack' });
  const cards = new Map<PaperId, PaperCard>();

  /** The papers come with the lab, which loads when the view is first shown. */
  const lab = withLab(async () => {
    bar.follow(chosen.value);
    bar.offerDownloads();
    for (const paper of await helper.call('papers', null)) {
      const card = cards.get(paper.id) ?? new PaperCard(paper);
      if (!cards.has(paper.id)) list.append(card.element);
      cards.set(paper.id, card);
      card.element.hidden = !chosen.value.includes(paper.id);
    }
  });
  const { refresh } = lab;

  const bar: RunBar = new RunBar({
    id: 'papers',
    verb: 'Run the experiments',
    rows: () => chosen.value.flatMap((id) => cards.get(id)?.rows.map(rowOf) ?? []),
    async start() {
      if (chosen.value.length === 0) return chosen.report('Pick at least one paper.');
      await refresh();
      for (const id of chosen.value) cards.get(id)?.clear();
      bar.run('experiments', chosen.value, ({ row, verdicts }) =>
        cards.get(row.paper)?.add(row, verdicts),
      );
    },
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
