// Coordinates: a heat map of coordinate system by multiplier.
import type { FieldKernel, MethodPair } from 'curvecraft/lab';
import {
  COORDINATES,
  COUNTS,
  CURVES,
  isRaced,
  keysOf,
  LAB_GROUPS,
  type LabId,
  MULTIPLIERS,
  offers,
  SCHEMES,
} from '../catalogue.js';
import { helper } from '../engine.js';
import { button, el } from '../ui/dom.js';
import type { Row } from '../ui/download.js';
import { hint } from '../ui/field.js';
import { Figure } from '../ui/figure.js';
import { withLab } from '../ui/loading.js';
import { RunBar } from '../ui/run-bar.js';
import { segments, select } from '../ui/settings.js';
import { benchLayout, heading, notes, type View } from '../ui/view.js';
import { Breakdown } from './breakdown.js';
import { heatMap, tableOf } from './chart.js';
import { type Metric, TALLIES, TIME, tally } from './metrics.js';
import {
  applies,
  type Cell,
  cellKey,
  type Grid,
  type GridOrder,
  hasTables,
  methodOf,
  OPERATIONS,
  ROUNDS,
} from './model.js';
import { Picker } from './picker.js';

const FIELDS: Record<FieldKernel, string> = {
  tuned: 'Tuned',
  portable: 'Portable',
  'lookup-table': 'King’s lookup table',
  pipelined: 'King’s pipelined',
};
const WINDOWS = Object.fromEntries([2, 3, 4, 5, 6, 7, 8].map((bits) => [bits, `${bits} bits`]));

const NOTES = {
  Time: 'The median of five rounds, each a pass over the whole map in a Web Worker, after warm-up. Every output is checked against the tuned path, or where there is none against the default method.',
  Counts:
    'What really ran, as the mean of four calls: field products (M), squarings (S) and inversions (I), and point operations. The map includes the check of the public key, as the time does. Timed calls do no counting.',
  'Stored tables':
    'The last five multipliers store multiples of a point. The tables are built before the clock starts and counted apart. A public key gets one only if you ask, since it is often new each time.',
  'Not for secrets':
    'These methods come from the lab, whose running time depends on the key. Real keys belong on the tuned path, which the race measures.',
};

function rowOf({ order }: Grid, cell: Cell): Row {
  const { coordinates, multiplier, microseconds, rounds, counts, window = null } = cell;
  const { storeFor = order.storeFor } = methodOf(order, cell);
  return {
    ...{ ...order, coordinates, multiplier, window, storeFor, rounds },
    medianMicroseconds: microseconds.median,
    fastestMicroseconds: microseconds.low,
    slowestMicroseconds: microseconds.high,
    ...Object.fromEntries(keysOf(COUNTS).map((kind) => [kind, counts[kind]])),
    keyCheckMul: counts.validation.mul,
    keyCheckSqr: counts.validation.sqr,
    keyCheckInv: counts.validation.inv,
  };
}

/** The cell on show until one is selected: the best so far, or the first. */
function bestOf(grid: Grid, metric: Metric): MethodPair {
  const [best] = [...grid.cells.values()].sort((a, b) => metric.of(a) - metric.of(b));
  return best ?? { coordinates: grid.columns[0], multiplier: grid.rows[0] };
}

function controls() {
  return {
    curve: select<LabId>(
      { key: 'curve', label: 'Curve', initial: 'p256' },
      { ...LAB_GROUPS, Curve25519: { ed25519: SCHEMES.ed25519, x25519: SCHEMES.x25519 } },
    ),
    operation: select(
      { key: 'operation', label: 'Operation', initial: 'ecdh' },
      { '': OPERATIONS },
    ),
    window: select<string>(
      {
        key: 'window',
        label: 'Window',
        initial: 'default',
        note: hint('For wNAF, Booth, τ-NAF, GLV, Booth table, split wNAF and the comb.'),
      },
      { '': { default: 'Each multiplier’s default' }, 'The same for all': WINDOWS },
    ),
    field: select({ key: 'field', label: 'Field kernel', initial: 'tuned' }, { '': FIELDS }),
    storeFor: select<GridOrder['storeFor']>(
      { key: 'tables', label: 'Stored tables', initial: 'generator' },
      { '': { generator: 'For the generator', all: 'For the public key too' } },
    ),
    show: segments(
      { key: 'show', label: 'Colour by', initial: 'time' },
      { time: 'Time', counts: 'Operation counts' },
    ),
    count: select({ key: 'count', label: 'Count', initial: 'cost' }, { '': TALLIES }),
  };
}

/** The second view. Once it has measured, a change of what is measured starts it again. */
export function coordinatesView(): View {
  const all = controls();
  const { curve, operation, window, field, storeFor, show, count } = all;
  const picker = new Picker();
  const breakdown = new Breakdown();
  const toBest = button('Show the best cell', () => picker.release(), 'small');
  const partial = hint('This map is partial: some cells lack rounds, so none is called the best.');
  toBest.hidden = partial.hidden = true;
  const figure = new Figure('Heat map', picker.problem, partial, toBest);
  figure.stage.append(picker.element);
  const title = el('h2');
  let grid: Grid | undefined;
  let wanted = false;

  function draw() {
    count.element.hidden = show.value === 'time';
    bar.offerDownloads();
    const shown = grid;
    if (!shown) return;
    const metric = show.value === 'time' ? TIME : tally(count.value, shown);
    const leader = bestOf(shown, metric);
    const pair = picker.chosenIn(shown) ?? leader;
    const cells = [...shown.cells.values()];
    const isWhole =
      cells.length === shown.valid.size && cells.every((cell) => cell.rounds === ROUNDS);
    picker.crown(isWhole ? leader : undefined);
    toBest.hidden = !isWhole || cellKey(pair) === cellKey(leader);
    partial.hidden = isWhole || cells.length === 0;
    title.textContent = `${OPERATIONS[shown.order.operation]} on ${{ ...CURVES, ...SCHEMES }[shown.order.curve]}`;
    breakdown.show(shown, pair, isWhole && toBest.hidden === true);
    figure.show({
      chart(width) {
        picker.cover(shown, width, pair, metric);
        return heatMap(shown, metric, width);
      },
      table: () => tableOf(shown, metric),
    });
  }

  function measure(target: Grid) {
    target.cells.clear();
    draw();
    bar.run('grid', target.order, (update) => {
      if ('cell' in update) target.cells.set(cellKey(update.cell), update.cell);
      else target.tuned = update.tuned;
      draw();
    });
  }

  async function refresh() {
    const id = curve.value;
    const { family, pairs } = await helper.call('methods', id);
    if (id !== curve.value) return;
    const isKoblitz = pairs.some((pair) => pair.multiplier === 'tnaf');
    const operations = keysOf(OPERATIONS).filter((each) => offers(id, each));
    operation.restrict(operations, 'not on this curve');
    if (!isRaced(id)) field.restrict(['tuned'], 'this curve has one kernel');
    else field.restrict(keysOf(FIELDS).slice(0, family === 'binary' ? 4 : 2), 'for binary curves');
    const happens = { frobenius: isKoblitz, lookupTables: hasTables({ field: field.value }) };
    const counted = keysOf(TALLIES).filter((kind) => happens[kind as keyof typeof happens] ?? true);
    count.restrict(counted, 'none with this curve and kernel');
    const order: GridOrder = {
      curve: id,
      operation: operation.value,
      window: window.value === 'default' ? undefined : Number(window.value),
      field: field.value,
      storeFor: storeFor.value,
    };
    if (JSON.stringify(order) === JSON.stringify(grid?.order)) return draw();
    grid = {
      order,
      family,
      allowed: new Set(pairs.map(cellKey)),
      valid: new Set(pairs.filter((pair) => applies(order, pair)).map(cellKey)),
      columns: keysOf(COORDINATES).filter((each) =>
        pairs.some((pair) => pair.coordinates === each),
      ),
      rows: keysOf(MULTIPLIERS),
      cells: new Map(),
    };
    bar.follow(order);
    if (wanted) measure(grid);
    else draw();
  }

  const lab = withLab(refresh);

  const bar = new RunBar({
    id: 'coordinates',
    verb: 'Measure',
    rows: () => (grid ? Array.from(grid.cells.values(), rowOf.bind(null, grid)) : []),
    start() {
      wanted = true;
      grid = undefined;
      lab.refresh();
    },
  });

  const switches = el('div', { class: 'inline' }, count.element, show.element);
  const element = benchLayout({
    heading: heading(
      'What does each coordinate system cost?',
      'One operation at full size, in every coordinate system with every multiplier. Select a cell for its breakdown.',
    ),
    bar: bar.element,
    settings: [curve, operation, window, field, storeFor].map((each) => each.element),
    results: [
      lab.element,
      el(
        'article',
        { class: 'card' },
        el('div', { class: 'spread' }, title, switches),
        figure.element,
      ),
      breakdown.element,
      notes('How it is measured', NOTES),
    ],
  });
  const settings = [...Object.values(all), picker];
  return { id: 'coordinates', name: 'Coordinates', element, settings, refresh: lab.refresh };
}
