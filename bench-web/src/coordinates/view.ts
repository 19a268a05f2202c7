// Coordinates: a heat map of coordinate system by multiplier.
import type { FieldKernel } from 'curvecraft/lab';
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
import { button, el, reveal } from '../ui/dom.js';
import { ends, type Row } from '../ui/download.js';
import { hint } from '../ui/field.js';
import { Figure } from '../ui/figure.js';
import { withLab } from '../ui/loading.js';
import { RunBar } from '../ui/run-bar.js';
import { segments, select } from '../ui/settings.js';
import { benchLayout, heading, notes, type View } from '../ui/view.js';
import { conclusionOf, standingOf } from './best.js';
import { Breakdown } from './breakdown.js';
import { heatMap, tableOf } from './chart.js';
import { TALLIES, TIME, tally } from './metrics.js';
import {
  applies,
  type Cell,
  cellKey,
  type Grid,
  type GridOrder,
  hasTables,
  type Measured,
  methodOf,
  OPERATIONS,
  placesOf,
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
  Time: 'The cells take turns in a Web Worker. A cell drops out once a 95% confidence interval shows another to be over 1% faster, and the rest go on until one is left or they tie within 3%. Outputs are checked against the tuned path, or where there is none against the default method.',
  Counts:
    'What really ran, as the mean of eight calls on the same keys in every run: field products (M), squarings (S) and inversions (I), and point operations. The map includes the check of the public key, as the time does. Counts within 1% tie.',
  'Stored tables':
    'The last five multipliers store multiples of a point. The tables are built before the clock starts and counted apart. A public key gets one only if you ask, since it is often new each time.',
  'Not for secrets':
    'These methods come from the lab, whose running time depends on the key. Real keys belong on the tuned path, which the race measures.',
};

function rowOf({ order, fastest }: Grid, cell: Cell): Row {
  const { coordinates, multiplier, microseconds, rounds, counts, window = null } = cell;
  const { storeFor = order.storeFor } = methodOf(order, cell);
  return {
    ...{ ...order, coordinates, multiplier, window, storeFor, rounds },
    medianMicroseconds: microseconds,
    standing: standingOf(cell, fastest) || 'beaten',
    speedUpOverTuned: cell.overTuned?.median ?? null,
    ...ends('speedUpOverTuned', cell.overTuned),
    ...Object.fromEntries(keysOf(COUNTS).map((kind) => [kind, counts[kind]])),
    keyCheckMul: counts.validation.mul,
    keyCheckSqr: counts.validation.sqr,
    keyCheckInv: counts.validation.inv,
  };
}

const UNMEASURED: Measured = {
  cells: new Map(),
  fastest: { outcome: 'not settled', members: [] },
};

function controls() {
  return {
    curve: select<LabId>(
      { key: 'curve', label: 'Curve', initial: 'p256' },
      {
        ...LAB_GROUPS,
        Curve25519: { ed25519: SCHEMES.ed25519, x25519: SCHEMES.x25519 },
        Curve448: { ed448: SCHEMES.ed448, x448: SCHEMES.x448 },
      },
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

/** The second view. */
export function coordinatesView(): View {
  const all = controls();
  const { curve, operation, window, field, storeFor, show, count } = all;
  const breakdown = new Breakdown();
  const picker = new Picker(() => reveal(breakdown.element.querySelector('.figure, .hint')));
  const toBest = button('Show the best cell', () => picker.release(toBest.value), 'small');
  toBest.hidden = true;
  const conclusion = el('p', { class: 'conclusion' });
  const figure = new Figure('Heat map', picker.problem, conclusion, toBest);
  figure.stage.append(picker.element);
  const title = el('h2');
  /** Every map so far, by its order. */
  const maps = new Map<string, Measured>();
  /** The map that the settings ask for, without its measurements. */
  let frame: Omit<Grid, keyof Measured> | undefined;
  const current = (): Grid | undefined =>
    frame && { ...frame, ...(maps.get(JSON.stringify(frame.order)) ?? UNMEASURED) };
  const order = (): GridOrder => ({
    curve: curve.value,
    operation: operation.value,
    window: window.value === 'default' ? undefined : Number(window.value),
    field: field.value,
    storeFor: storeFor.value,
  });

  function draw() {
    count.element.hidden = show.value === 'time';
    bar.follow();
    const grid = current();
    if (!grid) return;
    const metric = show.value === 'time' ? TIME : tally(count.value, grid);
    const best = metric.best(grid);
    const [leader = ''] = best.members;
    const pair = picker.chosenIn(grid) ?? grid.cells.get(leader) ?? placesOf(grid)[0];
    toBest.value = leader;
    toBest.hidden = best.outcome === 'not settled' || best.members.includes(cellKey(pair));
    conclusion.textContent = conclusionOf(grid, best);
    title.textContent = `${OPERATIONS[grid.order.operation]} on ${{ ...CURVES, ...SCHEMES }[grid.order.curve]}`;
    breakdown.show(grid, pair, metric, best);
    figure.show({
      chart(width) {
        picker.cover(grid, width, pair, metric, best);
        return heatMap(grid, metric, best, width);
      },
      table: () => tableOf(grid, metric),
    });
  }

  const lab = withLab(async () => {
    const id = curve.value;
    const { family, pairs } = await helper.call('methods', id);
    if (id !== curve.value) return;
    const isKoblitz = pairs.some((pair) => pair.multiplier === 'tnaf');
    const operations = keysOf(OPERATIONS).filter((each) => offers(id, each));
    operation.restrict(operations, 'not on this curve');
    const kernels = keysOf(FIELDS).slice(isRaced(id) ? 0 : 1, family === 'binary' ? 4 : 2);
    field.restrict(kernels, (each) =>
      each === 'tuned' ? 'not on this curve' : 'only for binary curves',
    );
    const happens = { frobenius: isKoblitz, lookupTables: hasTables({ field: field.value }) };
    const counted = keysOf(TALLIES).filter((kind) => happens[kind as keyof typeof happens] ?? true);
    count.restrict(counted, 'none with this curve and kernel');
    frame = {
      order: order(),
      family,
      allowed: new Set(pairs.map(cellKey)),
      valid: new Set(pairs.filter((pair) => applies(order(), pair)).map(cellKey)),
      columns: keysOf(COORDINATES).filter((each) =>
        pairs.some((pair) => pair.coordinates === each),
      ),
      rows: keysOf(MULTIPLIERS),
    };
    draw();
  });

  const bar: RunBar<'grid'> = new RunBar({
    id: 'coordinates',
    job: 'grid',
    verb: 'Measure',
    // Only the lab knows which settings suit the curve.
    ready: lab.refresh,
    order: () => frame?.order ?? order(),
    begin(asked) {
      maps.delete(JSON.stringify(asked));
      return ({ result }) => maps.set(JSON.stringify(asked), result);
    },
    draw,
    rows() {
      const grid = current();
      return grid ? Array.from(grid.cells.values(), (cell) => rowOf(grid, cell)) : [];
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
  element.addEventListener('setting', () => picker.unlink());
  const settings = [...Object.values(all), picker];
  return { id: 'coordinates', name: 'Coordinates', element, settings, refresh: lab.refresh };
}
