// Results as files.
import { csvFormat } from 'd3-dsv';
import { el } from './dom.js';
import type { Environment } from './environment.js';

/** One line of results. */
export type Row = Record<string, string | number | null>;

/** The ends of an interval as two cells, which are empty if it has none yet. */
export const ends = (name: string, of?: { low: number; high: number }): Row => ({
  [`${name}Low`]: of?.low ? of.low : null,
  [`${name}High`]: of?.low ? of.high : null,
});

/** A spreadsheet runs text that begins like a formula, unless an apostrophe comes first. */
const defuse = (value: Row[string]) =>
  typeof value === 'string' && /^(\s*[=+\-@]|[\t\r\n])/.test(value) ? `'${value}` : value;

function save(name: string, type: string, content: string) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  el('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Downloads rows as CSV, each with the browser and the kernels unless it names its own. */
export function downloadCsv(view: string, rows: Row[], { browser, kernels }: Environment) {
  const lines = rows.map((row) => {
    const { machine = browser, kernels: used = kernels.join(' '), ...rest } = row;
    const cells = Object.entries({ ...rest, machine, kernels: used });
    return Object.fromEntries(cells.map(([column, value]) => [column, defuse(value)]));
  });
  save(`curvecraft-${view}.csv`, 'text/csv;charset=utf-8', `${csvFormat(lines)}\n`);
}

/** Downloads rows as JSON, with their environment. */
export function downloadJson(view: string, rows: Row[], environment: Environment) {
  const date = new Date().toISOString();
  const report = { format: 'curvecraft-bench-web', version: 1, view, date, environment, rows };
  save(`curvecraft-${view}.json`, 'application/json', `${JSON.stringify(report, null, 2)}\n`);
}
