import { pause } from '../../backend/host.js';
import { expectPositive, TRIAL_OPTIONS, type Trial, type TrialOptions } from '../../bench/trial.js';
import { wrongType } from '../../bytes.js';
import { expectChoice, expectOptions } from '../../options.js';
import { ready } from '../service.js';
import { atay } from './atay.js';
import { brumley } from './brumley.js';
import { gueronKrasnov } from './gueron-krasnov.js';
import { king } from './king.js';
import { trialOf } from './measure.js';
import type { Comparison } from './tasks.js';
import { ternary } from './ternary.js';
import type { Paper, PaperId, PaperRow, RunOptions } from './types.js';

/** The five papers. */
export const papers: readonly Paper[] = [
  {
    id: 'brumley',
    authors: 'Billy Bob Brumley',
    title: 'Faster Binary Curve Software: A Case Study',
    claim: 'λ coordinates with wNAF tie with the ladder in ECDH, and sign 3 to 6 times as fast.',
    pricesFrom: 'King',
    prices: { mul: 1, sqr: 0.085, inv: 12 },
  },
  {
    id: 'gueron-krasnov',
    authors: 'Shay Gueron and Vlad Krasnov',
    title: 'Fast Prime Field Elliptic Curve Cryptography with 256 Bit Primes',
    claim: 'A tuned Montgomery field and Booth windows make P-256 about twice as fast.',
    pricesFrom: 'Atay et al.',
    prices: { mul: 1, sqr: 1, inv: 19 },
  },
  {
    id: 'king',
    authors: 'Brian King',
    title:
      'An Improved Implementation of Elliptic Curves over GF(2^n) when Using Projective Point Arithmetic',
    claim:
      'López-Dahab coordinates win, and sharing lookup tables saves up to a fifth of the time.',
    // Saving 4 of 9 tables saves him 16%, so a table is 0.36 of a product that builds one.
    prices: { mul: 0.64, lookupTables: 0.36, sqr: 0.085, inv: 12 },
  },
  {
    id: 'atay',
    authors: 'Serap Atay, Ahmet Koltuksuz, Hüseyin Hışıl and Şaban Eren',
    title: 'Computational Cost Analysis of Elliptic Curve Arithmetic',
    claim:
      'Modified Jacobian coordinates double fastest, and Chudnovsky and projective ones add fastest.',
    prices: { mul: 1, sqr: 1, inv: 19 },
  },
  {
    id: 'ternary',
    authors: 'Unnamed authors',
    title: 'Ternary and stored-table multiplication on Weierstrass and Edwards curves',
    claim: 'Balanced ternary beats binary on Edwards curves, and a stored table saves two thirds.',
    pricesFrom: 'Atay et al.',
    prices: { mul: 1, sqr: 1, inv: 19 },
  },
];

/** Few rows need this long, but a ratio near the line between two verdicts does. */
const ROW_MILLISECONDS = 5000;

const EXPERIMENTS: Record<PaperId, () => Comparison[]> = {
  brumley,
  'gueron-krasnov': gueronKrasnov,
  king,
  atay,
  ternary,
};

/**
 * Each comparison of a paper as a trial that is yet to be prepared, for a caller who shares out the
 * time. `runPaper` runs them one after another.
 *
 * @example
 * const [prepare] = await paperTrials('king');
 * const row = await prepare().finish();
 */
export async function paperTrials(
  id: PaperId,
  options?: TrialOptions,
): Promise<(() => Trial<PaperRow>)[]> {
  const ids = papers.map((each) => each.id);
  const paper = papers[expectChoice(id, 'id', ids)];
  expectOptions(options, TRIAL_OPTIONS);
  await ready();
  return EXPERIMENTS[id]().map(
    (comparison, index, { length: total }) =>
      () =>
        trialOf(comparison, paper, { done: index + 1, total }, options),
  );
}

/**
 * Repeats a paper's experiments, and yields each claim beside its measurement. Every result is
 * checked before it is timed. The event loop runs meanwhile, so a Web Worker can be told to stop.
 *
 * @example
 * for await (const row of runPaper('king')) console.log(row.claimed, row.timeRatio);
 */
export async function* runPaper(id: PaperId, options?: RunOptions): AsyncGenerator<PaperRow, void> {
  const given = expectOptions(options, ['milliseconds', 'signal']) as RunOptions;
  const { milliseconds = ROW_MILLISECONDS, signal } = given;
  expectPositive(milliseconds, 'milliseconds');
  if (signal !== undefined && typeof signal?.aborted !== 'boolean')
    throw wrongType('signal', 'an AbortSignal', signal);

  for (const prepare of await paperTrials(id)) {
    await pause();
    if (signal?.aborted) return;
    yield prepare().finish(milliseconds);
  }
}
