// A multiplication on a small curve, as plain numbers that the page can draw.
import { type Counts, type Digits, type MethodPair, type Step, withMethod } from 'curvecraft/lab';
import type { SmallCurve } from '../catalogue.js';
import { openLab } from './lab.js';
import { type Spot, type Survey, survey } from './survey.js';

/** One point operation. */
export interface Move extends Spot, Pick<Step, 'operation' | 'position' | 'target' | 'raw'> {
  counts: Counts;
  /** The multiple of the generator that a subtraction takes away. */
  term?: number | undefined;
}

/** A curve's points and a multiplication of its generator. */
export interface Walk extends Digits, Survey {
  moves: Move[];
  isLadder: boolean;
  /** Whether its doublings are scaled by ½. */
  isHalved: boolean;
  result: Spot;
}

const surveys = new Map<SmallCurve, ReturnType<typeof survey>>();

/** Multiplies the generator by `k`, step by step. */
export async function walk(order: MethodPair & { curve: SmallCurve; k: number }): Promise<Walk> {
  const { curve: id, k, ...method } = order;
  const curve = await openLab(id);
  const known = surveys.get(id) ?? survey(curve);
  surveys.set(id, known);
  const { spotOf, ...facts } = known;
  const { steps, result, ...digits } = withMethod(curve, method).Point.BASE.trace(BigInt(k));
  const latest: Partial<Record<Move['target'], number>> = {};
  const moves = steps.map(({ point, ...step }): Move => {
    const spot = spotOf(point);
    const [before, after] = [latest[step.target] ?? 0, spot.multiple ?? 0];
    latest[step.target] = after;
    const term = (before - after + facts.order) % facts.order;
    return { ...step, ...spot, term: step.operation === 'subtract' ? term : undefined };
  });
  const isLadder = method.multiplier === 'ladder';
  const isHalved =
    curve.params.type === 'prime' && ['jacobian', 'co-z'].includes(method.coordinates);
  return { ...facts, ...digits, moves, isLadder, isHalved, result: spotOf(result) };
}
