// Numbers and names as the page writes them.
import type { Estimate, SpeedUp } from 'curvecraft/bench';
import type { Counts } from 'curvecraft/lab';

const THREE_DIGITS = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const MAX_QUOTED = 40;

/** Three significant digits, which is all that a timing is good for. */
export const rounded = (value: number) => THREE_DIGITS.format(value);

/** A count. */
export const whole = (value: number) => WHOLE.format(value);

/** At most five characters, for an axis or a narrow cell. */
export function compact(value: number): string {
  if (value >= 999_500) return `${rounded(value / 1e6)}M`;
  return value >= 999.5 ? `${rounded(value / 1e3)}k` : rounded(value);
}

/** A ratio. */
export function times(ratio: number): string {
  return `${ratio >= 9.95 ? whole(ratio) : ratio.toFixed(ratio >= 1.995 ? 1 : 2)}×`;
}

/** A ratio of speeds in words. */
export const fasterOrSlower = (ratio: number) =>
  ratio >= 1 ? `${times(ratio)} faster` : `${times(1 / ratio)} slower`;

/** What a speed-up shows, in a word or two. */
export const finding = ({ median, relation }: SpeedUp) =>
  relation === 'faster' || relation === 'slower' ? fasterOrSlower(median) : relation;

/** The confidence interval of a ratio, with enough digits to tell it from 1. */
export function interval({ low, high }: Pick<Estimate, 'low' | 'high'>): string {
  const spell = (ratio: number) =>
    `${ratio >= 1 && ratio < 10 ? ratio.toFixed(2) : rounded(ratio)}×`;
  return low > 0 ? `${spell(low)} to ${spell(high)}` : 'too few rounds';
}

/** Some names as a phrase. */
export const listed = (names: readonly string[]) => new Intl.ListFormat('en-GB').format(names);

/** A time in microseconds, in the unit that suits it. */
export const duration = (microseconds: number) =>
  microseconds >= 999.5 ? `${rounded(microseconds / 1000)} ms` : `${rounded(microseconds)} µs`;

/** Field operations in the papers' notation. */
export const fieldCost = ({ mul, sqr, inv }: Counts) =>
  `${whole(mul)}\u00a0M + ${whole(sqr)}\u00a0S + ${whole(inv)}\u00a0I`;

/** Someone else's text, cut short and in quotation marks. */
export const quote = (text: string) =>
  `“${text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text}”`;
