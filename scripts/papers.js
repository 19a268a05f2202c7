// `npm run papers`: each paper's claims beside what this machine measures.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { judge, papers, runPaper, withMethod } from 'curvecraft/lab';
import { sectionOf } from './papers-manual.js';
import { rewrite } from './support/manual.js';
import { main } from './support/process.js';

const IDS = papers.map(({ id }) => id);
const USAGE = `usage: npm run papers -- [${IDS.join('|')}]... [--milliseconds PER_ROW] [--json] [--docs]`;
const HEADINGS = ['curve', 'candidate', 'baseline', 'claimed', 'time', 'counts', 'µs', 'cost ± sd'];
const WIDTHS = [10, 33, 23, 8, 7, 7, 10, 15];

/** @param {string[]} cells */
function printLine(cells) {
  const pad = (/** @type {string} */ cell, /** @type {number} */ i) =>
    i < 3 ? cell.padEnd(WIDTHS[i]) : cell.padStart(WIDTHS[i]);
  console.log(`  ${cells.map(pad).join('')}`);
}

/** @param {import('curvecraft/lab').PaperRow} row */
function printRow({ curve, candidate, baseline, claimed, timeRatio, countRatio }) {
  const ratios = [claimed, timeRatio, countRatio].map((ratio) => ratio?.toFixed(2) ?? '-');
  const cost = `${candidate.cost.toFixed(0)} ± ${candidate.deviation.toFixed(0)}`;
  printLine([
    curve,
    candidate.label,
    baseline.label,
    ...ratios,
    candidate.microseconds.toFixed(2),
    cost,
  ]);
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      milliseconds: { type: 'string', default: '1000' },
      docs: { type: 'boolean' },
      json: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) return console.log(USAGE);
  if (positionals.some((id) => !IDS.some((known) => known === id))) throw new Error(USAGE);
  if (values.docs && positionals.length > 0) throw new Error('--docs takes all the papers');
  const chosen = papers.filter(({ id }) => positionals.length === 0 || positionals.includes(id));
  /** @type {(text: string) => void} */
  const print = values.json ? () => {} : console.log;

  const machine = `${cpus()[0]?.model.trim()}, Node ${process.versions.node}, ${withMethod('p256').backend().name} backend`;
  /** @type {Record<string, string>} */
  const texts = {
    machine: `Measured with at most ${values.milliseconds} ms for each comparison: ${machine}.`,
  };
  print(machine);
  print(
    "Ratios are speed-ups of the candidate; µs and cost, in field products, are the candidate's.",
  );
  for (const { id, authors, title, claim } of chosen) {
    print(`\n${authors}: ${title}\n${claim}`);
    let heading = '';
    const rows = [];
    for await (const row of runPaper(id, { milliseconds: Number(values.milliseconds) })) {
      rows.push(row);
      if (values.json) {
        console.log(JSON.stringify(row));
        continue;
      }
      if (row.experiment !== heading) {
        heading = row.experiment;
        print(`\n${heading}`);
        printLine(HEADINGS);
      }
      printRow(row);
    }
    print('\nVerdicts');
    for (const { claim, outcome, reason } of judge(rows))
      print(`  ${claim}\n    ${outcome}. ${reason}`);
    texts[id] = sectionOf(rows);
  }
  if (values.docs) rewrite('docs/lab/papers.md', texts);
});
