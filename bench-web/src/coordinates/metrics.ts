// The figures that can colour the map. For each, less is better.
import type { Counts, Family } from 'curvecraft/lab';
import { COUNTS } from '../catalogue.js';
import { rounded, whole } from '../ui/format.js';
import type { Cell } from './model.js';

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

/** One count, or all field operations as a number of products. */
export function tally(kind: keyof Counts | 'cost', family: Family): Metric {
  if (kind !== 'cost') {
    return {
      label: `${COUNTS[kind]} per operation`,
      of: (cell) => cell.counts[kind],
      format: whole,
    };
  }
  const { sqr, inv } = PRICES[family];
  return {
    label: `Products per operation, with S = ${sqr} M and I = ${inv} M`,
    of: ({ counts }) => Math.round(counts.mul + sqr * counts.sqr + inv * counts.inv),
    format: whole,
  };
}
