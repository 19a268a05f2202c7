// A curve's heats as groups of bars on one linear axis.
import * as Plot from '@observablehq/plot';
import { labelledAxis, plotStyle } from '../ui/figure.js';
import { compact, rounded } from '../ui/format.js';
import { heatName, type Lane, LIBRARIES, verdict } from './lanes.js';

/** In pixels: a heat's title, and the columns of text on either side of the bars. */
const TITLE = 26;
const NAME = 98;
const VALUE = 58;
const RATIO = 94;
const AXIS = 40;

const colourOf = ({ library }: Lane) => `var(--${library})`;

/** Draws lanes that come heat by heat. A narrow chart puts each bar under its text. */
export function raceChart(title: string, lanes: Lane[], width: number) {
  const narrow = width < 400;
  const pitch = narrow ? 29 : 18;
  const titles: { text: string; y: number }[] = [];
  let bottom = 0;
  const rows = lanes.map((lane, i) => {
    if (lane.operation !== lanes[i - 1]?.operation) {
      bottom += TITLE;
      titles.push({ text: heatName(lane), y: bottom - 9 });
    }
    bottom += pitch;
    const bar = bottom - (narrow ? 6 : pitch / 2);
    return { ...lane, bar, line: narrow ? bar - 13 : bar };
  });
  const timed = rows.flatMap((row) => (row.rate ? { ...row, ...row.rate } : []));
  const [left, right] = narrow ? [0, 0] : [NAME, VALUE + RATIO];
  const half = narrow ? 3 : 6;
  const top = Math.max(0, ...timed.map((row) => row.high));
  const thickness = { y1: (row: Row) => row.bar - half, y2: (row: Row) => row.bar + half };
  type Row = (typeof rows)[number];

  /** A column of text, in bold for a heat's winner and for those that tie. */
  const column = (side: 'left' | 'right', dx: number, text: (row: Row) => string) =>
    [true, false].map((bold) =>
      Plot.text(
        rows.filter((row) => Boolean(row.place) === bold),
        {
          y: 'line',
          text,
          frameAnchor: side,
          dx,
          fontWeight: bold ? 600 : 400,
          fontVariant: 'tabular-nums',
          fill: bold ? 'var(--ink)' : 'var(--muted)',
        },
      ),
    );

  return Plot.plot({
    ...plotStyle(`${title}: operations a second for each library`),
    width,
    height: bottom + 4 + AXIS,
    marginTop: 0,
    marginBottom: AXIS,
    marginLeft: left,
    marginRight: right,
    x: { domain: [0, top || 1] },
    y: { domain: [bottom + 4, 0], axis: null },
    color: { type: 'identity' },
    marks: [
      Plot.axisX({
        ...(top ? { tickSpacing: 56 } : { ticks: [0] }),
        tickFormat: compact,
        ...labelledAxis('Operations a second'),
      }),
      Plot.ruleY([bottom + 4], { stroke: 'var(--line)' }),
      Plot.rect(
        rows.filter((row) => row.status !== 'unsupported'),
        { ...thickness, fill: 'var(--track)', r: 2 },
      ),
      Plot.rect(timed, { ...thickness, x1: 0, x2: 'median', fill: colourOf, rx2: 2 }),
      Plot.ruleY(timed, { y: 'bar', x1: 'low', x2: 'high', marker: 'tick', stroke: 'var(--ink)' }),
      Plot.text(titles, {
        y: 'y',
        text: 'text',
        frameAnchor: 'left',
        dx: -left,
        fontSize: 13,
        fontWeight: 600,
      }),
      column('left', -left, (row) => LIBRARIES[row.library]),
      column('right', right - RATIO, (row) => (row.rate ? rounded(row.rate.median) : '')),
      column('right', right, (row) => verdict(row)),
      Plot.text(
        rows.filter((row) => row.status === 'unsupported'),
        { y: 'line', text: 'status', frameAnchor: narrow ? 'right' : 'left', fill: 'var(--muted)' },
      ),
    ],
  });
}
