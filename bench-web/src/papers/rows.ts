// A paper's rows in words, as a table and for download.
import type { PaperRow, Verdict } from 'curvecraft/lab';
import { CURVES } from '../catalogue.js';
import { ends, type Row } from '../ui/download.js';
import type { Table } from '../ui/figure.js';
import { duration, fieldCost, interval, times } from '../ui/format.js';

const curveOf = ({ curve }: PaperRow) =>
  (CURVES as Record<string, string | undefined>)[curve] ?? curve;

const intervalOf = ({ timeInterval: [low, high] }: PaperRow) => ({ low, high });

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
    'Interval in time',
    ...['Candidate’s time', 'Baseline’s time', 'Candidate’s counts', 'Baseline’s counts'],
  ],
  keys: 3,
  rows: rows.map((row) => {
    const sides = [row.candidate, row.baseline];
    return [
      curveOf(row),
      ...sides.map((side) => side.label),
      ...[row.claimed, row.timeRatio, row.countRatio].map((ratio) => (ratio ? times(ratio) : '–')),
      row.outcome ?? `no claim (${row.relation})`,
      interval(intervalOf(row)),
      ...sides.map((side) => duration(side.microseconds)),
      ...sides.map((side) => fieldCost(side.counts)),
    ];
  }),
});

/** A row for download. */
export const rowOf = (row: PaperRow): Row => ({
  kind: 'comparison',
  paper: row.paper,
  experiment: row.experiment,
  curve: row.curve,
  candidate: row.candidate.label,
  baseline: row.baseline.label,
  claimedRatio: row.claimed,
  timeRatio: row.timeRatio,
  ...ends('timeRatio', intervalOf(row)),
  rounds: row.rounds,
  countRatio: row.countRatio,
  verdict: row.outcome ?? `no claim (${row.relation})`,
  candidateMicroseconds: row.candidate.microseconds,
  baselineMicroseconds: row.baseline.microseconds,
  candidateCost: row.candidate.cost,
  baselineCost: row.baseline.cost,
});

/** The verdict on a claim, for download. */
export const claimRowOf = ({ paper, claim, outcome, reason }: Verdict): Row => ({
  kind: 'claim',
  paper,
  claim,
  verdict: outcome,
  reason,
});
