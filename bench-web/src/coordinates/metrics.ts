// The figures that can colour the map. For each, less is better.
import type { Counts, Family } from 'curvecraft/lab';
import { COUNTS, keysOf } from '../catalogue.js';
import { rounded, whole } from '../ui/format.js';
import { type Cell, type Grid, hasTables } from './model.js';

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
}

/** The measured time. */
export const TIME: Metric = {
  label: 'Time per operation, µs',
  of: (cell) => cell.microseconds.median,
  format: rounded,
};

/** The share of a product that King's kernels spend on its lookup table. */
const TABLE = 0.36;

/** All that the clock sees of a kind: the operation, and the check of its public key. */
const timed = ({ counts }: Cell, kind: keyof Counts) => counts[kind] + counts.validation[kind];

/** One count, or all field operations as a number of products. */
export function tally(kind: keyof Counts | 'cost', { family, order }: Grid): Metric {
  if (kind !== 'cost') {
    return {
      label: `${COUNTS[kind]} per operation`,
      of: (cell) => timed(cell, kind),
      format: whole,
    };
  }
  const { sqr, inv } = PRICES[family];
  const table = hasTables(order) ? TABLE : 0;
  const prices = { mul: 1 - table, lookupTables: table, sqr, inv };
  const costOf = (cell: Cell) =>
    keysOf(prices).reduce((sum, each) => sum + prices[each] * timed(cell, each), 0);
  return {
    label: `Products per operation: S = ${sqr} M, I = ${inv} M${table ? `, table = ${table} M` : ''}`,
    of: (cell) => Math.round(costOf(cell)),
    format: whole,
  };
}
