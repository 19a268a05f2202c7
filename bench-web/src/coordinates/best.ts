// The best cells, in words.
import type { Ranking } from 'curvecraft/bench';
import type { MethodPair } from 'curvecraft/lab';
import { COORDINATES, MULTIPLIERS } from '../catalogue.js';
import { listed } from '../ui/format.js';
import { cellKey, type Grid } from './model.js';

/** More cells than these are counted, and not named. */
const MOST_NAMED = 4;

const STANDINGS = {
  winner: 'the best',
  tie: 'tied for the best',
  'not settled': 'may be the best',
};

/** A cell's name. */
export const nameOf = ({ coordinates, multiplier }: MethodPair) =>
  `${COORDINATES[coordinates]} with ${MULTIPLIERS[multiplier]}`;

/** The sign in the corner of each of the best cells. */
export const markOf = ({ outcome }: Ranking<string>) => (outcome === 'not settled' ? '?' : '★');

/** How a cell stands, or `''` if it has been beaten. */
export const standingOf = (pair: MethodPair, { outcome, members }: Ranking<string>) =>
  members.includes(cellKey(pair)) ? STANDINGS[outcome] : '';

/** What a map shows, in a sentence. */
export function conclusionOf({ cells, valid }: Grid, best: Ranking<string>): string {
  if (cells.size === 0) return '';
  if (cells.size < valid.size)
    return `Not settled: only ${cells.size} of ${valid.size} cells have been measured.`;
  const names = best.members.flatMap((key) => cells.get(key) ?? []).map(nameOf);
  const who = `${names.length > MOST_NAMED ? `${names.length} cells` : listed(names)} (${markOf(best)})`;
  if (best.outcome === 'winner') return `${who} is the best.`;
  if (best.outcome === 'tie') return `${who} tie for the best.`;
  return `Not settled: ${who} may each be the best. It takes more rounds to tell.`;
}
