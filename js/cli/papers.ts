import { judge, papers as PAPERS, type PaperRow, runPaper, withMethod } from '../src/lab/index.js';
import { type Command, choose, millisecondsOf } from './command.js';
import { describeMachine, machineOf } from './subjects.js';
import { bar, columns, progress } from './terminal.js';

const IDS = PAPERS.map(({ id }) => id);
const HEADS = ['curve', 'candidate', 'baseline', 'claimed', 'counts', 'time', 'interval', ''];

/** The table of one experiment. */
function linesOf(rows: readonly PaperRow[]): string[] {
  const most = Math.max(1, ...rows.map(({ timeRatio }) => timeRatio));
  const ratio = (value: number | null): string => value?.toFixed(2) ?? '-';
  const cells = rows.map((row) => [
    row.curve,
    row.candidate.label,
    row.baseline.label,
    ...[row.claimed, row.countRatio, row.timeRatio].map(ratio),
    row.timeInterval[0] > 0 ? row.timeInterval.map(ratio).join(' to ') : '-',
    bar(row.timeRatio, most, 12),
  ]);
  return ['', rows[0].experiment, ...columns([HEADS, ...cells], [3, 4, 5])];
}

/** `curvecraft papers`. */
export const papers: Command = {
  synopsis: '[PAPER...]',
  summary: "Repeats the papers' experiments on this machine, and judges their claims.",
  operands: [0, Infinity],
  options: {
    'milliseconds N': 'The most time for one comparison, which ends sooner once it is settled',
  },
  notes: `The papers are ${IDS.join(', ')}. All of them take some minutes.`,

  async run(call) {
    const { operands, print } = call;
    const ids = operands.map((id) => choose('paper', IDS, id));
    const milliseconds = millisecondsOf(call);
    const machine = machineOf(withMethod('p256').backend());
    print(describeMachine(machine), 'Each ratio is a speed-up: above 1, the candidate wins.');

    const results = [];
    for (const paper of PAPERS.filter(({ id }) => ids.length === 0 || ids.includes(id))) {
      print('', `${paper.authors}: ${paper.title}`, paper.claim);
      progress(paper.id);
      const rows: PaperRow[] = [];
      let printed = 0;
      for await (const row of runPaper(paper.id, milliseconds ? { milliseconds } : {})) {
        if (rows.length > printed && row.experiment !== rows[printed].experiment) {
          print(...linesOf(rows.slice(printed)));
          printed = rows.length;
        }
        rows.push(row);
        progress(`[${row.done}/${row.total}] ${paper.id}: ${row.experiment}`);
      }
      if (rows.length > printed) print(...linesOf(rows.slice(printed)));
      const verdicts = judge(rows);
      print('', 'Verdicts');
      for (const { claim, outcome, reason } of verdicts) {
        print(`  ${claim}`, `    ${outcome}. ${reason}`);
      }
      results.push({ ...paper, rows, verdicts });
    }
    return { json: { machine, papers: results } };
  },
};
