// The lab's experiments, which `npm run papers` runs too.
import {
  judge,
  type PaperId,
  type PaperRow,
  papers,
  paperTrials,
  type Verdict,
} from 'curvecraft/lab';
import type { Emit } from '../protocol.js';
import { type Entry, measureAll, type Update } from './budget.js';
import { openLab } from './lab.js';

/** A row's share of the budget, in milliseconds. */
const EACH = 500;

/** A row as it now stands, and its paper's verdicts if that has all its rows. */
type Finding = { row: PaperRow; verdicts: Verdict[] };

/** Each paper's authors, title and claim. */
export async function listPapers(_order: null) {
  return papers;
}

/** Runs the experiments of some papers. */
export async function experiments(ids: PaperId[], emit: Emit<Update<Finding>>) {
  const { kernels } = (await openLab('p256')).backend();
  const entries: Entry<PaperRow, Finding>[] = [];
  for (const id of ids) {
    const rows: PaperRow[] = [];
    function describe(row: PaperRow) {
      rows[row.done - 1] = row;
      const verdicts = rows.length === row.total ? judge(rows) : [];
      return { doing: row.experiment, result: { row, verdicts } };
    }
    for (const trialOf of await paperTrials(id))
      entries.push({ prepare: async () => ({ trial: trialOf(), kernels }), describe });
  }
  return measureAll(entries, EACH, emit);
}
