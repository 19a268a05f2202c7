// From measurements to verdicts.
import { wrongType } from '../../bytes.js';
import { claims, claimsTie } from './claims.js';
import type { Outcome, PaperId, PaperRow, Verdict } from './types.js';

/** A gain holds if this share of it is left, on a logarithmic scale. */
const MOST = 2 / 3;
/** A claimed tie holds this near 1, and partly within twice that. */
const TIE = 0.065;

/** What one comparison says. Without a figure, the claim is only that the candidate wins. */
export function weigh(
  row: Pick<PaperRow, 'paper' | 'experiment' | 'claimed' | 'timeRatio' | 'timeQuartiles'>,
): Outcome {
  const ratios = [row.timeQuartiles[0], row.timeRatio, row.timeQuartiles[1]].map(Math.log);
  if (claimsTie(row)) {
    const [low, median, high] = ratios;
    if (high - low > 4 * TIE) return 'too noisy to say';
    const gap = Math.abs(median) / TIE;
    return gap < 1 ? 'holds' : gap < 2 ? 'partly holds' : 'does not hold';
  }
  const claimed = row.claimed === null ? undefined : Math.log(row.claimed);
  // Gains in the claim's direction, from the least up.
  const [low, median, high] = ratios.map((x) => x * Math.sign(claimed ?? 1)).sort((a, b) => a - b);
  const enough = MOST * Math.abs(claimed ?? 0);
  if (low > 0) return median >= enough ? 'holds' : 'partly holds';
  return median > 0 || high > enough ? 'too noisy to say' : 'does not hold';
}

function range(ratios: readonly number[]): string {
  const [low, high] = [Math.min(...ratios), Math.max(...ratios)].map((x) => `${x.toFixed(2)}×`);
  return low === high ? low : `${low} to ${high}`;
}

function conclude(rows: readonly PaperRow[]): Pick<Verdict, 'outcome' | 'reason'> {
  const outcomes = rows.map(weigh);
  const count = (outcome: Outcome): number => outcomes.filter((each) => each === outcome).length;
  const [whole, part, failed] = [count('holds'), count('partly holds'), count('does not hold')];
  const clear = whole + part + failed;
  let outcome: Outcome = 'partly holds';
  if (2 * clear < rows.length) outcome = 'too noisy to say';
  else if (2 * failed > clear) outcome = 'does not hold';
  else if (failed === 0 && whole >= MOST * clear) outcome = 'holds';

  const figures = rows.flatMap((row) => row.claimed ?? []);
  const theirs = figures.length > 0 ? ` against the paper’s ${range(figures)}` : '';
  const tally = [...new Set(outcomes)].map((each) => `${each} in ${count(each)}`).join(', ');
  const measured = range(rows.map((row) => row.timeRatio));
  return {
    outcome,
    reason: `It measures ${measured}${theirs} (${tally} of ${rows.length}).`,
  };
}

/** A verdict on each claim that some of these rows of `runPaper` test. */
export function judge(rows: readonly PaperRow[]): Verdict[] {
  if (!Array.isArray(rows) || !rows.every((row) => Array.isArray(row?.timeQuartiles)))
    throw wrongType('rows', 'an array of the rows of runPaper', rows);
  return Object.entries(claims()).flatMap(([id, ofPaper]) =>
    ofPaper.flatMap(([claim, tests]) => {
      const own = rows.filter((row) => row.paper === id && tests(row));
      const experiments = [...new Set(own.map((row) => row.experiment))];
      return own.length > 0 ? { paper: id as PaperId, claim, experiments, ...conclude(own) } : [];
    }),
  );
}
