// The race in brief: curvecraft against each peer.
import { el } from '../ui/dom.js';
import { fasterOrSlower } from '../ui/format.js';
import type { Lane } from './lanes.js';
import { RUNNERS, type Runner } from './model.js';

/** Rounds further apart than this, in most lanes, mean that something else was running. */
const STEADY = 1.5;

/** Whether the rounds differ too much for the figures to be trusted. */
export function isNoisy(lanes: Lane[]): boolean {
  const rates = lanes.flatMap(({ status, rate }) => (status === 'measured' && rate ? rate : []));
  return 2 * rates.filter(({ low, high }) => high > low * STEADY).length > rates.length;
}

/** The geometric mean of curvecraft's lead over a peer, and how often it led at all. */
export function summaryTile(peer: Runner, lanes: Lane[]): HTMLElement {
  const own = lanes.filter((lane) => lane.library === peer);
  const leads = own.flatMap(({ ratio, partial }) =>
    ratio === undefined || partial ? [] : 1 / ratio,
  );
  const mean = Math.exp(leads.reduce((sum, lead) => sum + Math.log(lead), 0) / leads.length);
  const won = leads.filter((lead) => lead > 1).length;
  const lacking = own.length > 0 && own.every((lane) => lane.status === 'unsupported');
  const lack =
    peer === 'webcrypto' && !crypto.subtle
      ? 'Browsers offer it only over HTTPS or on localhost.'
      : 'It has none of these curves.';
  const [figure, detail] =
    leads.length > 0
      ? [fasterOrSlower(mean), `Geometric mean. Ahead in ${won} of ${leads.length}.`]
      : ['–', lacking ? lack : 'Not measured yet.'];
  return el(
    'div',
    { class: 'tile card' },
    el(
      'p',
      {},
      'curvecraft against ',
      el(
        'span',
        {},
        el('i', { class: 'swatch', style: `background: var(--${peer})` }),
        RUNNERS[peer],
      ),
    ),
    el('strong', {}, figure),
    el('p', { class: 'hint' }, detail),
  );
}
