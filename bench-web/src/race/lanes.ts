// The standings: one lane for each library in each heat.
import type { SpeedUp } from 'curvecraft/bench';
import { keysOf, type Raced } from '../catalogue.js';
import { ends, type Row } from '../ui/download.js';
import type { Table } from '../ui/figure.js';
import { fasterOrSlower, finding, interval, rounded } from '../ui/format.js';
import {
  GUESTS,
  type Guest,
  type Heat,
  heatKey,
  OPERATIONS,
  type Operation,
  RUNNERS,
  type Runner,
  type Spread,
} from './model.js';
import type { Report } from './report.js';

/** The name of every library. */
export const LIBRARIES = { ...RUNNERS, ...GUESTS };

const OPPOSITE = {
  faster: 'slower',
  slower: 'faster',
  tie: 'tie',
  'not settled': 'not settled',
} as const;

/** How one library did. */
export interface Lane {
  curve: Raced;
  operation: Operation;
  library: Runner | Guest;
  status: 'measured' | 'loaded' | 'unsupported' | 'pending';
  rate?: Spread | undefined;
  /** Of a peer in this browser: its speed-up over curvecraft, from the rounds that both ran. */
  speedUp?: SpeedUp | undefined;
  /** Its speed over that of curvecraft in this browser. For a loaded figure it has no interval. */
  ratio?: number | undefined;
  /** How many rounds it has run in this browser. */
  rounds?: number | undefined;
  /** Whether its heat has been run and is not settled. */
  isOpen?: boolean;
  /** Its place among the libraries in this browser, if that is the first. */
  place?: 'winner' | 'tie' | undefined;
  /** Where a loaded figure comes from. */
  origin?: { machine: string; kernels: string };
}

/** The same comparison, as the other side sees it. */
const inverse = ({ median, low, high, relation }: SpeedUp): SpeedUp => ({
  median: 1 / median,
  low: 1 / high,
  high: 1 / low,
  relation: OPPOSITE[relation],
});

function laneIn(heat: Heat | undefined, runner: Runner): Omit<Lane, 'curve' | 'operation'> {
  const isOpen = heat?.isSettled === false;
  const lane = heat?.lanes.find(({ name }) => name === runner);
  if (!heat || !lane)
    return {
      library: runner,
      isOpen,
      status: heat?.entered.includes(runner) ? 'unsupported' : 'pending',
    };
  const { time, lead } = lane;
  const { outcome, members } = heat.best;
  const isFirst = heat.lanes.length > 1 && outcome !== 'not settled' && members.includes(runner);
  return {
    library: runner,
    isOpen,
    status: 'measured',
    rate: { median: 1e6 / time.median, low: 1e6 / time.slowest, high: 1e6 / time.fastest },
    speedUp: lead && inverse(lead),
    ratio: 1 / (lead?.median ?? 1),
    rounds: time.rounds,
    place: isFirst ? outcome : undefined,
  };
}

/** The lanes of a heat, measured or not, and after them any that a report adds. */
export function lanesOf(
  curve: Raced,
  operation: Operation,
  runners: Runner[],
  heat?: Heat,
  report?: Report,
) {
  const lanes = runners.map((runner): Lane => ({ curve, operation, ...laneIn(heat, runner) }));
  const { rate: ours, isOpen } = lanes[0];
  const loaded = report?.heats.get(heatKey(curve, operation));
  for (const library of keysOf(GUESTS)) {
    const rate = loaded?.rates[library];
    if (!report || !loaded || !rate) continue;
    const kernels = library === 'addon' ? loaded.kernels.join(' ') : '';
    const [origin, ratio] = [
      { machine: report.machine, kernels },
      ours && rate.median / ours.median,
    ];
    lanes.push({ curve, operation, library, rate, ratio, isOpen, status: 'loaded', origin });
  }
  return lanes;
}

/** The name of a lane's heat. */
export const heatName = ({ operation, isOpen }: Lane) =>
  `${OPERATIONS[operation]}${isOpen ? ' (not settled)' : ''}`;

/** A lane's speed against curvecraft's in words, or curvecraft's own place. */
export function verdict({ library, speedUp, ratio, place }: Lane): string {
  if (library === 'curvecraft')
    return place ? { winner: 'browser’s best', tie: 'tied for best' }[place] : '';
  return speedUp ? finding(speedUp) : ratio ? fasterOrSlower(ratio) : '';
}

/** The table behind a curve's chart. */
export const tableOf = (lanes: Lane[]): Table => ({
  columns: [
    ...['Operation', 'Library', 'Median, ops/s', 'Slowest', 'Fastest'],
    ...['Against curvecraft', 'Interval of the ratio', 'Rounds'],
  ],
  keys: 2,
  rows: lanes.map((lane) => {
    const { rate, status, speedUp, rounds = '' } = lane;
    const figures = rate
      ? [rate.median, rate.low, rate.high].map(rounded)
      : [status === 'pending' ? 'not measured' : status, '', ''];
    const against = [verdict(lane), speedUp ? interval(speedUp) : '', String(rounds)];
    return [heatName(lane), LIBRARIES[lane.library], ...figures, ...against];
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
  ...ends('ratio', lane.speedUp),
  againstCurvecraft: lane.speedUp?.relation ?? null,
  firstPlace: lane.place ?? null,
  ...lane.origin,
});
