// What paired rounds prove. Nothing here assumes a shape of the noise.

/** A median, and an interval that holds the true one. Too few rounds give 0 to `Infinity`. */
export interface Estimate {
  readonly median: number;
  readonly low: number;
  readonly high: number;
}

/** What a ratio of speeds shows. */
export type Relation = 'faster' | 'slower' | 'tie' | 'not settled';

/** How many times as fast one side is as another. */
export interface SpeedUp extends Estimate {
  readonly relation: Relation;
}

/** The chance that any interval of a trial ever misses its true value. */
const RISK = 0.05;

/** A side wins only by more than this, since the layout of code in memory can do as much. */
export const LEAST_GAIN = 1.01;

/** Two sides tie within this. It exceeds the least gain, so that enough rounds settle any ratio. */
const TIE = 1.03;

/**
 * The most values out of n that may lie on one side of a point which is proved not to be the median,
 * or −1 if nothing can be proved yet.
 *
 * This is the sign test in its sequential form (Robbins, "Statistical Methods Related to the Law of
 * the Iterated Logarithm"). With k values on one side, the likelihood ratio of a coin with Jeffreys's
 * prior to a fair coin is 2ⁿ·B(k + ½, n − k + ½)/π. By Ville's inequality, a fair coin ever lets that
 * reach 1/risk with a chance of at most `risk`, however often one looks.
 */
function mostOutliers(n: number, risk: number): number {
  let evidence = Math.log(risk);
  for (let i = 0; i < n; i++) evidence += Math.log((2 * i + 1) / (i + 1));
  let k = 0;
  for (; evidence >= 0; k++) evidence += Math.log((k + 0.5) / (n - k - 0.5));
  return k - 1;
}

/** The median of positive values, as one of so many `comparisons` that share the risk (Bonferroni). */
export function estimate(values: readonly number[], comparisons: number): Estimate {
  const sorted = Float64Array.from(values).sort();
  const n = sorted.length;
  const k = mostOutliers(n, RISK / comparisons);
  const [low, high] = k < 0 ? [0, Infinity] : [sorted[k], sorted[n - 1 - k]];
  return { median: (sorted[(n - 1) >> 1] + sorted[n >> 1]) / 2, low, high };
}

/** What the interval of a speed-up shows. */
export function relationOf({ low, high }: Estimate): Relation {
  if (low > LEAST_GAIN) return 'faster';
  if (high < 1 / LEAST_GAIN) return 'slower';
  return low >= 1 / TIE && high <= TIE ? 'tie' : 'not settled';
}
