// The race in brief: curvecraft against each peer, and what was left out.
import { type Relation, relationOf, type SpeedUp } from 'curvecraft/bench';
import { keysOf, offers, RACED, type Raced } from '../catalogue.js';
import { el } from '../ui/dom.js';
import { finding, listed } from '../ui/format.js';
import type { Lane } from './lanes.js';
import { OPERATIONS, type Operation, RUNNERS, type Runner } from './model.js';

/** How curvecraft stands, by how its peer does. */
const STANDINGS: Record<Relation, string> = {
  slower: 'ahead',
  tie: 'tied',
  faster: 'behind',
  'not settled': 'not settled',
};

/** Where to find what a scheme lacks. */
const COMPANIONS: Partial<Record<Raced, Raced>> = {
  ed25519: 'x25519',
  x25519: 'ed25519',
  ed448: 'x448',
  x448: 'ed448',
  schnorr: 'secp256k1',
};

/** Which of the chosen operations a curve lacks, and what has them. */
export function leftOut(curve: Raced, operations: Operation[]): string {
  const lacking = operations.filter((operation) => !offers(curve, operation));
  if (lacking.length === 0) return '';
  const names = (some: Operation[]) => listed(some.map((operation) => OPERATIONS[operation]));
  const other = COMPANIONS[curve];
  const there = other ? lacking.filter((operation) => offers(other, operation)) : [];
  const advice = other && there.length > 0 ? ` For ${names(there)}, pick ${RACED[other]}.` : '';
  return `${RACED[curve]} does not race in ${names(lacking)}.${advice}`;
}

/** The geometric mean of curvecraft's leads over a peer with these speed-ups, and their tally. */
function inBrief(speedUps: SpeedUp[]): [string, string] {
  const mean = (end: 'low' | 'median' | 'high') =>
    Math.exp(-speedUps.reduce((sum, each) => sum + Math.log(each[end]), 0) / speedUps.length);
  const lead = { median: mean('median'), low: mean('high'), high: mean('low') };
  const tally = keysOf(STANDINGS).flatMap((relation) => {
    const count = speedUps.filter((each) => each.relation === relation).length;
    return count > 0 ? `${STANDINGS[relation]} in ${count}` : [];
  });
  const figure = finding({ ...lead, relation: relationOf(lead) });
  return [figure, `Geometric mean of ${speedUps.length}: ${listed(tally)}.`];
}

function whyNone(peer: Runner, own: Lane[]): string {
  if (own.length === 0 || own.some((lane) => lane.status !== 'unsupported'))
    return 'Not measured yet.';
  if (peer !== 'webcrypto') return 'It has nothing of what ran.';
  return crypto.subtle
    ? 'In this browser it has nothing of what ran.'
    : 'Browsers offer it only over HTTPS or on localhost.';
}

/** How curvecraft did against one peer. */
export function summaryTile(peer: Runner, lanes: Lane[]): HTMLElement {
  const own = lanes.filter((lane) => lane.library === peer);
  // A heat that is too young to have an interval would leave the mean without one.
  const speedUps = own.flatMap(({ speedUp }) => (speedUp?.low ? speedUp : []));
  const [figure, detail] = speedUps.length > 0 ? inBrief(speedUps) : ['–', whyNone(peer, own)];
  const swatch = el('i', { class: 'swatch', style: `background: var(--${peer})` });
  return el(
    'div',
    { class: 'tile card' },
    el('p', {}, 'curvecraft against ', el('span', {}, swatch, RUNNERS[peer])),
    el('strong', {}, figure),
    el('p', { class: 'hint' }, detail),
  );
}
