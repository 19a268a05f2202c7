// The heat map and its colour key.
import * as Plot from '@observablehq/plot';
import type { Ranking } from 'curvecraft/bench';
import { COORDINATES, MULTIPLIERS } from '../catalogue.js';
import { el } from '../ui/dom.js';
import { labelledAxis, plotStyle, type Table } from '../ui/figure.js';
import { compact, rounded } from '../ui/format.js';
import { markOf } from './best.js';
import type { Metric } from './metrics.js';
import { cellKey, type Grid, placesOf } from './model.js';

/** Light for cheap and dark for dear, in a ramp that every kind of colour vision reads alike. */
const RAMP = ['#fdf3c4', '#c4e2b0', '#6dc0b6', '#2f8fba', '#27559f', '#1c2a63'];
const ROW_HEIGHT = 32;
const KEY_STEPS = 64;
/** From here on, the ramp needs white text. */
const DARK = 0.66;
const TITLE = { fill: 'var(--muted)', fontWeight: 600 };

/** Where the cells lie in a chart of this width, in pixels. */
export function frameOf(width: number, { rows, columns }: Grid) {
  const marginLeft = width < 420 ? 84 : 124;
  const narrow = (width - marginLeft) / columns.length < 74;
  const marginTop = narrow ? 96 : 54;
  return { narrow, marginLeft, marginTop, height: marginTop + rows.length * ROW_HEIGHT };
}

/** The position of a value on the ramp. It is logarithmic, since affine may cost 30 times the rest. */
function rampOver(values: number[]) {
  const [low, high] = [Math.min(...values), Math.max(...values)].map(Math.log1p);
  return {
    position: (value: number) => (high > low ? (Math.log1p(value) - low) / (high - low) : 0),
    valueAt: (position: number) => Math.expm1(low + position * (high - low)),
  };
}

const COLOUR: Plot.ScaleOptions = {
  type: 'linear',
  domain: [0, 1],
  range: RAMP,
  interpolate: 'lab',
};

function colourKey(metric: Metric, values: number[], width: number) {
  const { valueAt } = rampOver(values);
  const steps = Array.from({ length: KEY_STEPS }, (_, i) => i / KEY_STEPS);
  const varied = new Set(values).size > 1;
  return Plot.plot({
    ...plotStyle('Colour key'),
    width: Math.min(width, 360),
    height: 64,
    marginTop: 16,
    marginBottom: 38,
    marginLeft: 20,
    marginRight: 20,
    x: { domain: [0, 1] },
    color: COLOUR,
    marks: [
      Plot.rect(steps, { x1: (t) => t, x2: (t) => t + 1.2 / KEY_STEPS, fill: (t) => t }),
      Plot.axisX(varied ? [0, 0.25, 0.5, 0.75, 1] : [], {
        tickFormat: (position) => rounded(valueAt(position)),
        ...labelledAxis(metric.label),
      }),
    ],
  });
}

/** Coordinate systems across, multipliers down, and the key below. */
export function heatMap(
  grid: Grid,
  metric: Metric,
  best: Ranking<string>,
  width: number,
): HTMLElement {
  const { narrow, ...frame } = frameOf(width, grid);
  const isCramped = (width - frame.marginLeft) / grid.columns.length < 34;
  const places = placesOf(grid);
  const measured = [...grid.cells.values()].map((cell) => ({ ...cell, value: metric.of(cell) }));
  const values = measured.map(({ value }) => value);
  const { position } = rampOver(values);
  const at = { x: 'coordinates', y: 'multiplier' };
  const box = { ...at, inset: 1, r: 4 };
  const axis = { tickSize: 0, labelArrow: 'none', fontSize: narrow ? 11 : 12 } as const;
  const map = Plot.plot({
    ...plotStyle(`${metric.label}, by coordinate system and multiplier`),
    ...frame,
    width,
    marginRight: 0,
    marginBottom: 0,
    x: { domain: grid.columns, padding: 0, round: false },
    y: { domain: grid.rows, padding: 0, round: false },
    color: COLOUR,
    marks: [
      Plot.axisX({
        ...axis,
        anchor: 'top',
        label: null,
        tickFormat: (id: keyof typeof COORDINATES) => COORDINATES[id],
        tickRotate: narrow ? -90 : 0,
        lineWidth: 7,
        tickPadding: 6,
      }),
      Plot.axisY({
        ...axis,
        label: null,
        tickFormat: (id: keyof typeof MULTIPLIERS) => MULTIPLIERS[id],
        lineWidth: frame.marginLeft / 13,
        tickPadding: 8,
      }),
      Plot.text(['Coordinate system'], { frameAnchor: 'top', dy: 2 - frame.marginTop, ...TITLE }),
      Plot.text(['Multiplier'], {
        frameAnchor: 'top-left',
        dx: -8,
        dy: -17,
        textAnchor: 'end',
        ...TITLE,
      }),
      Plot.cell(
        places.filter((pair) => grid.valid.has(cellKey(pair))),
        { ...box, fill: 'var(--track)' },
      ),
      Plot.text(
        places.filter((pair) => !grid.valid.has(cellKey(pair))),
        { ...at, text: () => 'n/a', fill: 'var(--muted)' },
      ),
      Plot.cell(measured, { ...box, fill: ({ value }) => position(value) }),
      Plot.text(
        measured.filter((cell) => best.members.includes(cellKey(cell))),
        {
          ...at,
          text: () => markOf(best),
          dx: 7 - (width - frame.marginLeft) / grid.columns.length / 2,
          dy: -9,
          fontSize: 10,
          fill: '#05080f',
          stroke: '#fff',
          strokeWidth: 2,
        },
      ),
      ...[true, false].map((dark) =>
        Plot.text(
          measured.filter(({ value }) => position(value) > DARK === dark),
          {
            ...at,
            text: ({ value }) =>
              narrow
                ? compact(isCramped ? Number(value.toPrecision(2)) : value)
                : metric.format(value),
            fill: dark ? '#fff' : '#05080f',
            fontSize: isCramped ? 9.5 : narrow ? 10.5 : 12.5,
            fontWeight: 500,
          },
        ),
      ),
    ],
  });
  return el('div', { class: 'heat-map' }, map, colourKey(metric, values, width));
}

/** The table behind the map. */
export const tableOf = (grid: Grid, metric: Metric): Table => ({
  columns: [metric.label, ...grid.columns.map((id) => COORDINATES[id])],
  keys: 1,
  rows: grid.rows.map((multiplier) => [
    MULTIPLIERS[multiplier],
    ...grid.columns.map((coordinates) => {
      const key = cellKey({ coordinates, multiplier });
      const cell = grid.cells.get(key);
      return cell ? metric.format(metric.of(cell)) : grid.valid.has(key) ? '–' : 'n/a';
    }),
  ]),
});
