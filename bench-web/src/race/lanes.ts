// The standings: one lane for each library in each heat.
import { keysOf, type Raced } from '../catalogue.js';
import type { Spread } from '../protocol.js';
import type { Row } from '../ui/download.js';
import type { Table } from '../ui/figure.js';
import { fasterOrSlower, rounded } from '../ui/format.js';
import {
  GUESTS,
  type Guest,
  type Heat,
  heatKey,
  OPERATIONS,
  type Operation,
  RUNNERS,
  type Runner,
} from './model.js';
import type { Report } from './report.js';

/** The name of every library. */
export const LIBRARIES = { ...RUNNERS, ...GUESTS };

/** How one library did. */
export interface Lane {
  curve: Raced;
  operation: Operation;
  library: Runner | Guest;
  status: 'measured' | 'loaded' | 'unsupported' | 'pending';
  rate?: Spread | undefined;
  /** Its median over that of curvecraft in this browser. */
  ratio?: number | undefined;
  /** How many rounds it has run in this browser. */
  rounds?: number | undefined;
  /** How far its heat got, if that is not over. */
  partial?: string | undefined;
  /** It beat the other libraries in this browser, in a heat that is over. */
  wins?: boolean;
  /** Where a loaded figure comes from. */
  origin?: { machine: string; kernels: string };
}

/** The lanes of a heat, measured or not, and after them any that a report adds. */
export function lanesOf(
  curve: Raced,
  operation: Operation,
  runners: Runner[],
  heat?: Heat,
  report?: Report,
) {
  const ours = heat?.rates.curvecraft;
  const medians = Object.values(heat?.rates ?? {}).map((rate) => rate.median);
  const lane = (library: Runner | Guest, rate?: Spread) => {
    const ratio = rate && ours && rate.median / ours.median;
    return { curve, operation, library, rate, ratio };
  };
  const partial =
    heat && heat.rounds < heat.planned ? `${heat.rounds} of ${heat.planned} rounds` : undefined;
  const lanes = runners.map((runner): Lane => {
    const rate = heat?.rates[runner];
    const wins = !partial && medians.length > 1 && rate?.median === Math.max(...medians);
    return {
      ...lane(runner, rate),
      wins,
      partial,
      rounds: rate && heat?.rounds,
      status: rate ? 'measured' : heat ? 'unsupported' : 'pending',
    };
  });
  const loaded = report?.heats.get(heatKey(curve, operation));
  for (const guest of keysOf(GUESTS)) {
    if (!report || !loaded?.rates[guest]) continue;
    const kernels = guest === 'addon' ? loaded.kernels.join(' ') : '';
    const origin = { machine: report.machine, kernels };
    lanes.push({ ...lane(guest, loaded.rates[guest]), status: 'loaded', origin });
  }
  return lanes;
}

/** The name of a lane's heat. */
export const heatName = ({ operation, partial }: Lane) =>
  `${OPERATIONS[operation]}${partial ? ` (only ${partial})` : ''}`;

/** A lane's speed against curvecraft's, in words. */
export const verdict = ({ library, ratio }: Lane) =>
  ratio === undefined || library === 'curvecraft' ? '' : fasterOrSlower(ratio);

/** The table behind a curve's chart. */
export const tableOf = (lanes: Lane[]): Table => ({
  columns: ['Operation', 'Library', 'Median, ops/s', 'Slowest', 'Fastest', 'Against curvecraft'],
  keys: 2,
  rows: lanes.map((lane) => {
    const { rate, status } = lane;
    const figures = rate
      ? [rate.median, rate.low, rate.high].map(rounded)
      : [status === 'pending' ? 'not measured' : status, '', ''];
    return [heatName(lane), LIBRARIES[lane.library], ...figures, verdict(lane)];
  }),
});

/** A lane for download. */
export const rowOf = ({ curve, operation, library, status, rate, ...lane }: Lane): Row => ({
  curve,
  operation,
  library: LIBRARIES[library],
  status,
  rounds: lane.rounds ?? null,
  medianPerSecond: rate?.median ?? null,
  slowestPerSecond: rate?.low ?? null,
  fastestPerSecond: rate?.high ?? null,
  ratioToCurvecraft: lane.ratio ?? null,
  ...lane.origin,
});
