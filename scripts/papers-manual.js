// A paper's verdicts and measurements as the Markdown of `docs/lab/papers.md`.
import { judge } from 'curvecraft/lab';
import { table } from './support/manual.js';

/** @typedef {import('curvecraft/lab').PaperRow} Row */

/** @type {(values: string[]) => string} */
const span = (values) => [...new Set([values[0], values.at(-1)])].join(' to ');

/** @type {(ratios: (number | null)[]) => string} */
const range = (ratios) =>
  span(
    ratios
      .filter((ratio) => ratio !== null)
      .sort((a, b) => a - b)
      .map((ratio) => ratio.toFixed(2)),
  );

/** Rows that differ only in the size of their curve share a line. @param {Row[]} rows */
export function sectionOf(rows) {
  /** @type {Map<string, Row[]>} */
  const lines = new Map();
  for (const row of rows) {
    const key = [row.experiment, row.curve[0], row.candidate.label, row.baseline.label].join('|');
    lines.set(key, [...(lines.get(key) ?? []), row]);
  }
  const verdicts = table(
    ['Claim', 'Verdict', 'Reason'],
    judge(rows).map(({ claim, outcome, reason }) => [claim, `**${outcome}**`, reason]),
  );
  const comparisons = table(
    ['Experiment', 'Curves', 'Candidate', 'Baseline', 'Claimed', 'Time', 'Counts'],
    Array.from(lines.values(), (line) => [
      line[0].experiment,
      span(line.map((row) => row.curve)),
      line[0].candidate.label,
      line[0].baseline.label,
      range(line.map((row) => row.claimed)),
      range(line.map((row) => row.timeRatio)),
      range(line.map((row) => row.countRatio)),
    ]),
  );
  const summary = `<summary>The ${rows.length} comparisons</summary>`;
  return `${verdicts}\n\n<details>${summary}\n\n${comparisons}\n\n</details>\n`;
}
