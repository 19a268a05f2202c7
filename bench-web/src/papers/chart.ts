// An experiment's claims beside the measurements, as dots on a logarithmic axis.
import * as Plot from '@observablehq/plot';
import type { PaperRow } from 'curvecraft/lab';
import { labelledAxis, plotStyle } from '../ui/figure.js';
import { rounded, times } from '../ui/format.js';
import { namesOf } from './rows.js';

const ANSWERS = {
  holds: 'yes',
  'partly holds': 'partly',
  'does not hold': 'no',
  'not settled': 'open',
};

/** Values for the axis, in the order in which they get a place on it. */
const TICKS = [1, 10, 0.1, 100, 0.01, 2, 0.5, 5, 0.2, 20, 0.05, 50, 0.02, 3, 1.5, 0.7, 1.2, 0.85];
/** In pixels: a line of text, the mean width of its characters, and the room for a tick. */
const LINE = 15;
const CHARACTER = 6;
const TICK = 40;

/** Breaks text into lines of about `width` pixels. */
const wrap = (text: string, width: number) =>
  text.match(new RegExp(`\\S.{0,${Math.floor(width / CHARACTER)}}(?=\\s|$)|\\S+`, 'g')) ?? [];

/** A ratio, unless a side that costs nothing puts it off the scale. */
const drawable = (ratio: number | null) => (ratio && Number.isFinite(ratio) ? ratio : null);

function axisFor(rows: PaperRow[], width: number) {
  const ratios = rows
    .flatMap((row) => [row.claimed, row.timeRatio, row.countRatio])
    .flatMap((ratio) => drawable(ratio) ?? []);
  const [low, high] = [Math.min(0.7, ...ratios) / 1.1, Math.max(1.5, ...ratios) * 1.1];
  const apart = (a: number, b: number) =>
    (width * Math.abs(Math.log(a / b))) / Math.log(high / low);
  const ticks: number[] = [];
  for (const tick of TICKS) {
    if (tick > low && tick < high && ticks.every((other) => apart(tick, other) > TICK))
      ticks.push(tick);
  }
  return { domain: [low, high], ticks };
}

/** Draws the rows of one experiment. A narrow chart puts the dots under their text. */
export function experimentChart(experiment: PaperRow[], width: number) {
  const narrow = width < 620;
  const names = experiment.map((row) => namesOf(row, experiment).own);
  const longest = CHARACTER * Math.max(...names.map((name) => name.length));
  const [left, right] = narrow ? [8, 8] : [Math.min(longest + 24, Math.round(width * 0.38)), 180];
  let bottom = 0;
  const rows = experiment.map((row, i) => {
    const lines = wrap(names[i], narrow ? width - 160 : left - 16);
    const [top, height] = [bottom, 6 + lines.length * LINE];
    bottom += height + (narrow ? 18 : 0);
    const line = top + height / 2;
    const y = narrow ? top + height + 4 : line;
    const [from, to] = narrow ? [y - 7, y + 7] : [top, bottom];
    return { ...row, label: lines.join('\n'), line, y, from, to };
  });
  type Row = (typeof rows)[number];
  const { domain, ticks } = axisFor(rows, width - left - right);
  const claims = rows.filter((row) => row.claimed !== null);
  const muted = 'var(--muted)';

  const column = (inset: number, title: string, text: (row: Row) => string, fill = muted) => [
    Plot.text([title], {
      frameAnchor: 'top-right',
      dx: right - inset,
      dy: -16,
      fontWeight: 600,
      fill: muted,
    }),
    Plot.text(rows, { y: 'line', text, frameAnchor: 'right', dx: right - inset, fill }),
  ];

  return Plot.plot({
    ...plotStyle(`${experiment[0].experiment}: claimed and measured speed-ups`),
    width,
    height: bottom + 64,
    marginTop: 20,
    marginBottom: 40,
    marginLeft: left,
    marginRight: right,
    x: { type: 'log', domain },
    y: { domain: [bottom + 4, 0], axis: null },
    marks: [
      Plot.axisX(ticks, {
        ...labelledAxis('Speed-up over the baseline (log scale)'),
        text: (tick) => `${rounded(tick)}×`,
      }),
      Plot.ruleY([...rows.map((row) => row.y), bottom + 4], { stroke: 'var(--line)' }),
      Plot.ruleX(rows, { x: 1, y1: 'from', y2: 'to', stroke: muted }),
      Plot.ruleY(rows, {
        y: 'y',
        x1: (row) => Math.max(row.timeInterval[0], domain[0]),
        x2: (row) => Math.min(row.timeInterval[1], domain[1]),
        stroke: 'var(--curvecraft)',
        strokeWidth: 2,
      }),
      Plot.dot(rows, {
        x: (row) => drawable(row.countRatio),
        y: 'y',
        symbol: 'square',
        r: 4.5,
        fill: 'var(--noble)',
      }),
      Plot.dot(rows, { x: 'timeRatio', y: 'y', r: 4, fill: 'var(--curvecraft)' }),
      Plot.dot(claims, { x: 'claimed', y: 'y', symbol: 'diamond2', r: 5.5, stroke: 'var(--ink)' }),
      Plot.text(rows, {
        y: 'line',
        text: 'label',
        frameAnchor: 'left',
        dx: -left,
        lineHeight: 1.2,
      }),
      column(108, 'Claim', (row) => (row.claimed === null ? '–' : times(row.claimed))),
      column(62, 'Here', (row) => times(row.timeRatio), 'var(--ink)'),
      column(0, 'Holds', (row) => (row.outcome ? ANSWERS[row.outcome] : '–')),
    ],
  });
}
