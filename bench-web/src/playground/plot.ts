// The points of a small curve, and the path of a multiplication across them.
import * as Plot from '@observablehq/plot';
import { labelledAxis, plotStyle } from '../ui/figure.js';
import type { Spot } from '../worker/survey.js';
import type { Walk } from '../worker/walk.js';
import { multipleOf, placeOf } from './steps.js';

/** Draws a walk after its first `taken` steps. Infinity lies above the top right corner. */
export function pointPlot(
  { size, points, moves }: Pick<Walk, 'size' | 'points' | 'moves'>,
  taken: number,
  width: number,
) {
  const last = size - 1;
  const place = (spot: Spot) => ({ ...spot, ...(spot.at ?? { x: last, y: last * 1.08 }) });
  const xy = { x: 'x', y: 'y' };
  const done = moves.slice(0, taken).map((move) => ({ ...move, ...place(move) }));
  const hops = done.flatMap((to, i) => {
    const from = done.findLast((move, j) => j < i && move.target === to.target);
    if (!from || placeOf(from) === placeOf(to)) return [];
    return { x1: from.x, y1: from.y, x2: to.x, y2: to.y, target: to.target, now: i === taken - 1 };
  });
  const colour = ({ target }: { target: string }) =>
    target === 'running' ? 'var(--noble)' : 'var(--curvecraft)';
  const generator = points.filter(({ multiple }) => multiple === 1).map(place);
  const infinity = points.filter(({ at }) => at === null);
  const current = done.slice(-1);
  const halo = { stroke: 'var(--surface)', strokeWidth: 4, fontWeight: 600, fontSize: 13 };
  const ticks = { tickFormat: 'd', tickSpacing: 50 };

  return Plot.plot({
    ...plotStyle(
      `The points of the curve${moves.length > 0 ? ', and the steps taken so far' : ''}`,
    ),
    width,
    height: Math.min(width, 460),
    marginTop: 48,
    marginRight: 18,
    marginBottom: 40,
    marginLeft: 44,
    inset: 10,
    x: { domain: [0, last] },
    y: { domain: [0, last] },
    color: { type: 'identity' },
    marks: [
      Plot.frame({ stroke: 'var(--line)', rx: 6 }),
      Plot.axisX({ ...ticks, ...labelledAxis('x, a field element') }),
      Plot.axisY({ ...ticks, ...labelledAxis('y, a field element'), labelOffset: 42 }),
      Plot.dot(points.map(place), {
        ...xy,
        r: 2.5,
        stroke: 'var(--muted)',
        strokeWidth: 1,
        fill: ({ multiple }) => (multiple === undefined ? 'none' : 'var(--muted)'),
        title: (spot) => `${multipleOf(spot)} ${placeOf(spot)}`,
      }),
      Plot.text(infinity.map(place), {
        ...xy,
        text: () => 'infinity',
        dx: -12,
        textAnchor: 'end',
        fill: 'var(--muted)',
      }),
      ...[false, true].map((now) =>
        Plot.arrow(
          hops.filter((hop) => hop.now === now),
          {
            x1: 'x1',
            y1: 'y1',
            x2: 'x2',
            y2: 'y2',
            bend: 12,
            inset: 8,
            stroke: colour,
            strokeWidth: now ? 2 : 1,
            strokeOpacity: now ? 1 : 0.6,
          },
        ),
      ),
      ...(['circle', 'square'] as const).map((symbol) =>
        Plot.dot(
          done.filter(({ target }) => (target === 'running') === (symbol === 'square')),
          { ...xy, r: 4.5, fill: colour, symbol },
        ),
      ),
      Plot.dot(current, { ...xy, r: 9, stroke: colour, strokeWidth: 2 }),
      Plot.text(
        generator.filter((spot) => spot.multiple !== current[0]?.multiple),
        { ...xy, ...halo, text: multipleOf, dy: -13, fill: 'var(--ink)' },
      ),
      Plot.text(current, { ...xy, ...halo, text: multipleOf, dy: -19, fill: 'var(--ink)' }),
    ],
  });
}
