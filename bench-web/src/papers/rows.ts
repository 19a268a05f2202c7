// A paper's rows in words, as a table and for download.
import type { PaperRow } from 'curvecraft/lab';
import { CURVES } from '../catalogue.js';
import type { Row } from '../ui/download.js';
import type { Table } from '../ui/figure.js';
import { duration, fieldCost, times } from '../ui/format.js';

const curveOf = ({ curve }: PaperRow) =>
  (CURVES as Record<string, string | undefined>)[curve] ?? curve;

/** Splits what names a row into what its whole experiment shares, and what is its own. */
export function namesOf(row: PaperRow, experiment: PaperRow[]) {
  const parts = [
    (each: PaperRow) => `${curveOf(each)} ·`,
    (each: PaperRow) => each.candidate.label,
    (each: PaperRow) => `against ${each.baseline.label}`,
  ];
  const shared = parts.filter((part) => experiment.every((each) => part(each) === part(row)));
  const spell = (some: typeof parts) =>
    some
      .map((part) => part(row))
      .join(' ')
      .replace(/ ·$/, '');
  const own = spell(parts.filter((part) => !shared.includes(part)));
  return own ? { shared: spell(shared), own } : { shared: '', own: spell(shared) };
}

/** The table behind an experiment's chart. */
export const tableOf = (rows: PaperRow[]): Table => ({
  columns: [
    ...['Curve', 'Candidate', 'Baseline', 'Claimed', 'In time', 'In counts', 'Verdict'],
    ...['Candidate’s time', 'Baseline’s time', 'Candidate’s counts', 'Baseline’s counts'],
  ],
  keys: 3,
  rows: rows.map((row) => {
    const sides = [row.candidate, row.baseline];
    return [
      curveOf(row),
      ...sides.map((side) => side.label),
      ...[row.claimed, row.timeRatio, row.countRatio].map((ratio) => (ratio ? times(ratio) : '–')),
      row.outcome ?? '–',
      ...sides.map((side) => duration(side.microseconds)),
      ...sides.map((side) => fieldCost(side.counts)),
    ];
  }),
});

/** A row for download. */
export const rowOf = (row: PaperRow): Row => ({
  paper: row.paper,
  experiment: row.experiment,
  curve: row.curve,
  candidate: row.candidate.label,
  baseline: row.baseline.label,
  claimedRatio: row.claimed,
  timeRatio: row.timeRatio,
  countRatio: row.countRatio,
  verdict: row.outcome ?? 'no figure',
  candidateMicroseconds: row.candidate.microseconds,
  baselineMicroseconds: row.baseline.microseconds,
  candidateCost: row.candidate.cost,
  baselineCost: row.baseline.cost,
});
