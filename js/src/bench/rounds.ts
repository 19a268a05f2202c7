// The times of a trial, and what they show.
import { type Estimate, estimate, LEAST_GAIN, relationOf, type SpeedUp } from './statistics.js';

/** The microseconds of one operation: the median round with its interval, and the extremes. */
export interface Time extends Estimate {
  readonly fastest: number;
  readonly slowest: number;
  /** How many rounds it ran in. With none, the figures are those of its warm-up. */
  readonly rounds: number;
}

/** Who is best. */
export interface Ranking<Member = number> {
  readonly outcome: 'winner' | 'tie' | 'not settled';
  /** The winner, those that tie, or those that may still win. The best so far is the first. */
  readonly members: readonly Member[];
}

/** The times of some contestants, which are known by their numbers. */
export class Rounds {
  /** Each contestant's time in each round, with holes where it did not run. */
  readonly #times: number[][];
  readonly #warmUps: number[] = [];
  readonly #comparisons: number;

  /** All the intervals hold together if the conclusion rests on at most so many `comparisons`. */
  constructor(contestants: number, comparisons: number) {
    this.#times = Array.from({ length: contestants }, () => []);
    this.#comparisons = Math.max(1, comparisons);
  }

  /** Records a time in a round, or with no `round` in the warm-up. */
  record(contestant: number, microseconds: number, round?: number): void {
    if (round === undefined) this.#warmUps[contestant] = microseconds;
    else this.#times[contestant][round] = microseconds;
  }

  /** The contestants that have a time. */
  get started(): number[] {
    return [...this.#warmUps.keys()];
  }

  /** The time of one of those. */
  time(contestant: number): Time {
    const counted = this.#times[contestant].filter(() => true);
    const times = counted.length > 0 ? counted : [this.#warmUps[contestant]];
    return {
      ...estimate(times, this.#comparisons),
      fastest: times.reduce((a, b) => Math.min(a, b)),
      slowest: times.reduce((a, b) => Math.max(a, b)),
      rounds: counted.length,
    };
  }

  /** How many times as fast `a` is as `b`, from the rounds in which both ran. */
  speedUp(a: number, b: number): SpeedUp {
    const theirs = this.#times[b];
    const ratios = this.#times[a].flatMap((time, round) =>
      round in theirs ? theirs[round] / time : [],
    );
    if (ratios.length === 0) ratios.push(this.#warmUps[b] / this.#warmUps[a]);
    const found = estimate(ratios, this.#comparisons);
    return { ...found, relation: relationOf(found) };
  }

  /**
   * The best of some contestants, and those whose further rounds would settle that. It takes one
   * comparison for each but the best, since only the best one's wrongful defeat can spoil it (Hsu,
   * "Multiple Comparisons: Theory and Methods", chapter 4).
   */
  rank(field: readonly number[]): Ranking & { open: number[] } {
    const relation = (a: number, b: number) => this.speedUp(a, b).relation;
    // Those that ran longest are the likeliest to have beaten another.
    const rivals = [...field].sort((a, b) => this.#times[b].length - this.#times[a].length);
    const unbeaten = field.filter((a) => !rivals.some((b) => relation(b, a) === 'faster'));
    // Medians need not be transitive, so in theory everyone can be beaten.
    const members = this.#fastestFirst(unbeaten.length > 0 ? unbeaten : field);
    const open = members.filter((a) => members.some((b) => a !== b && relation(a, b) !== 'tie'));
    const outcome = open.length > 0 ? 'not settled' : members.length > 1 ? 'tie' : 'winner';
    return { outcome, members, open };
  }

  #fastestFirst(field: readonly number[]): number[] {
    const speeds = new Map(field.map((a) => [a, this.speedUp(a, field[0]).median]));
    return [...speeds].sort((a, b) => b[1] - a[1]).map(([a]) => a);
  }
}

/** The same conclusion from costs that are exact, such as counts. Less is better. */
export function rankCosts<Member>(
  field: readonly Member[],
  costOf: (member: Member) => number,
): Ranking<Member> {
  const sorted = [...field].sort((a, b) => costOf(a) - costOf(b));
  const members = sorted.filter((member) => costOf(member) <= LEAST_GAIN * costOf(sorted[0]));
  return { outcome: members.length > 1 ? 'tie' : 'winner', members };
}
