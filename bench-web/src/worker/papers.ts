// The lab's experiments, which `npm run papers` runs too.
import { judge, type PaperId, type PaperRow, papers, runPaper, type Verdict } from 'curvecraft/lab';
import type { Emit, Progress } from '../protocol.js';
import { openLab } from './lab.js';
import { clockTick } from './timing.js';

const ROW_MILLISECONDS = 100;
/** A row is many batches, each of which must last many steps of the clock. */
const TICKS_PER_ROW = 320;

/** Each paper's authors, title and claim. */
export async function listPapers(_order: null) {
  return papers;
}

/** Runs the experiments of some papers, and emits each row. A paper's last comes with its verdicts. */
export async function experiments(
  ids: PaperId[],
  emit: Emit<Progress & { row: PaperRow; verdicts: Verdict[] }>,
) {
  const { kernels } = (await openLab('p256')).backend();
  const tick = clockTick();
  const milliseconds = Math.max(ROW_MILLISECONDS, TICKS_PER_ROW * tick);
  for (const [index, id] of ids.entries()) {
    const rows: PaperRow[] = [];
    for await (const row of runPaper(id, { milliseconds })) {
      const progress = (index + row.done / row.total) / ids.length;
      rows.push(row);
      const verdicts = row.done === row.total ? judge(rows) : [];
      emit({ progress, doing: row.experiment, kernels, tick, row, verdicts });
    }
  }
}
