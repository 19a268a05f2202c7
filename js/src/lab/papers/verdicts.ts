// From measurements to verdicts. One is settled once all that the intervals allow would give the same.
import { LEAST_GAIN } from '../../bench/statistics.js';
import { wrongType } from '../../bytes.js';
import { claims, claimsTie, type Heading } from './claims.js';
import type { Outcome, PaperId, PaperRow, Verdict } from './types.js';

/** A gain holds if this share of it is left, on a logarithmic scale. */
const MOST = 2 / 3;
/** A claimed tie holds this near 1, and partly within twice that. */
const TIE = 0.065;

type Grade = Exclude<Outcome, 'not settled'>;
type Measured = Heading & Pick<PaperRow, 'timeInterval'>;

/** The worst and the best grade of a comparison. Without a figure, the claim is that the candidate wins. */
function gradesOf(row: Measured): Grade[] {
  // In JSON, an interval that has no upper end has `null` there.
  const [low, high] = [row.timeInterval[0], row.timeInterval[1] ?? Infinity].map(Math.log);
  if (claimsTie(row)) {
    return [Math.max(-low, high), Math.max(low, -high, 0)].map((gap) =>
      gap < TIE ? 'holds' : gap < 2 * TIE ? 'partly holds' : 'does not hold',
    );
  }
  const claimed = Math.log(row.claimed ?? 1);
  return (claimed < 0 ? [-high, -low] : [low, high]).map((gain) => {
    if (gain <= Math.log(LEAST_GAIN)) return 'does not hold';
    return gain >= MOST * Math.abs(claimed) ? 'holds' : 'partly holds';
  });
}

const agreed = ([worst, best]: readonly Grade[]): Outcome =>
  worst === best ? worst : 'not settled';

/** What one comparison says of its paper, if the paper claims anything of it. */
export function outcomeOf(row: Measured): Outcome | null {
  const isClaimed = row.claimed !== null || claims()[row.paper].some(([, tests]) => tests(row));
  return isClaimed ? agreed(gradesOf(row)) : null;
}

/** A claim's grade from those of its comparisons. A better one among them never makes it worse. */
function overall(grades: readonly Grade[]): Grade {
  const share = (grade: Grade) => grades.filter((each) => each === grade).length / grades.length;
  if (share('does not hold') > 1 / 2) return 'does not hold';
  return share('does not hold') === 0 && share('holds') >= MOST ? 'holds' : 'partly holds';
}

function range(ratios: readonly number[]): string {
  const [low, high] = [Math.min(...ratios), Math.max(...ratios)].map((x) => `${x.toFixed(2)}×`);
  return low === high ? low : `${low} to ${high}`;
}

function conclude(rows: readonly PaperRow[]): Pick<Verdict, 'outcome' | 'reason'> {
  const grades = rows.map(gradesOf);
  const bounds = [0, 1].map((end) => overall(grades.map((both) => both[end])));
  const outcome = agreed(bounds);

  const outcomes = grades.map(agreed);
  const count = (one: Outcome): number => outcomes.filter((each) => each === one).length;
  const tally = [...new Set(outcomes)].map((each) => `${each} in ${count(each)}`).join(', ');
  const figures = rows.flatMap((row) => row.claimed ?? []);
  const theirs = figures.length > 0 ? ` against the paper’s ${range(figures)}` : '';
  const measured = range(rows.map((row) => row.timeRatio));
  const advice =
    outcome === 'not settled'
      ? ` The verdict lies between “${bounds[0]}” and “${bounds[1]}”. Measure for longer, with other programs closed.`
      : '';
  return {
    outcome,
    reason: `It measures ${measured}${theirs} (${tally} of ${rows.length}).${advice}`,
  };
}

/** A verdict on each claim that some of these rows of `runPaper` test, or that none of a whole paper's can. */
export function judge(rows: readonly PaperRow[]): Verdict[] {
  if (!Array.isArray(rows) || !rows.every((row) => Array.isArray(row?.timeInterval)))
    throw wrongType('rows', 'an array of the rows of runPaper', rows);
  return Object.entries(claims()).flatMap(([id, ofPaper]) => {
    const [paper, all] = [id as PaperId, rows.filter((row) => row.paper === id)];
    return ofPaper.flatMap(([claim, tests, lack]): Verdict[] => {
      const own = all.filter(tests);
      const experiments = [...new Set(own.map((row) => row.experiment))];
      if (own.length > 0) return [{ paper, claim, experiments, ...conclude(own) }];
      if (!lack || all.length !== all[0]?.total) return [];
      return [{ paper, claim, experiments, outcome: 'not tested', reason: lack }];
    });
  });
}
