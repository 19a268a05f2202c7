// The figures that can colour the map. For each, less is better.
import { type Ranking, rankCosts } from 'curvecraft/bench';
import type { Counts, Family } from 'curvecraft/lab';
import { COUNTS, keysOf } from '../catalogue.js';
import { rounded, whole } from '../ui/format.js';
import { type Cell, cellKey, type Grid, hasTables } from './model.js';

/** A squaring and an inversion in products, as Atay et al. and King priced them. */
const PRICES: Record<Family, { sqr: number; inv: number }> = {
  prime: { sqr: 1, inv: 19 },
  edwards: { sqr: 1, inv: 19 },
  binary: { sqr: 0.085, inv: 12 },
};

/** The counts on offer. */
export const TALLIES = { cost: 'Weighted field cost', ...COUNTS };

/** A figure of a cell, with its name and unit. */
export interface Metric {
  label: string;
  of(cell: Cell): number;
  format(value: number): string;
  /** The keys of the best cells. */
  best(grid: Grid): Ranking<string>;
}

/** The measured time. */
export const TIME: Metric = {
  label: 'Time per operation, µs',
  of: (cell) => cell.microseconds,
  format: rounded,
  best: (grid) => grid.fastest,
};

/** The share of a product that King's kernels spend on its lookup table. */
const TABLE = 0.36;

/** All that the clock sees of a kind: the operation, and the check of its public key. */
const timed = ({ counts }: Cell, kind: keyof Counts) => counts[kind] + counts.validation[kind];

/** A figure that is exact, so that its ranking is settled once every cell has it. */
const counted = (label: string, of: Metric['of']): Metric => ({
  label,
  of,
  format: whole,
  best({ cells, valid }) {
    const { outcome, members } = rankCosts([...cells.values()], of);
    return {
      outcome: cells.size < valid.size ? 'not settled' : outcome,
      members: members.map(cellKey),
    };
  },
});

/** One count, or all field operations as a number of products. */
export function tally(kind: keyof Counts | 'cost', { family, order }: Grid): Metric {
  if (kind !== 'cost') return counted(`${COUNTS[kind]} per operation`, (cell) => timed(cell, kind));
  const { sqr, inv } = PRICES[family];
  const table = hasTables(order) ? TABLE : 0;
  const prices = { mul: 1 - table, lookupTables: table, sqr, inv };
  const costOf = (cell: Cell) =>
    keysOf(prices).reduce((sum, each) => sum + prices[each] * timed(cell, each), 0);
  return counted(
    `Products per operation: S = ${sqr} M, I = ${inv} M${table ? `, table = ${table} M` : ''}`,
    (cell) => Math.round(costOf(cell)),
  );
}
