// A multiplication on a small curve, as plain numbers that the page can draw.
import {
  type Counts,
  type Digits,
  type LabCurve,
  type MethodPair,
  type Point,
  type Step,
  withMethod,
} from 'curvecraft/lab';
import type { SmallCurve } from '../catalogue.js';
import { openLab } from './lab.js';

/** A point of the curve. */
export interface Spot {
  /** `null` at infinity. */
  at: { x: number; y: number } | null;
  /** Which multiple of the generator it is, if it is one. */
  multiple: number | undefined;
}

/** One point operation. */
export interface Move extends Spot, Pick<Step, 'operation' | 'position' | 'target' | 'raw'> {
  counts: Counts;
  /** The multiple of the generator that a subtraction takes away. */
  term?: number | undefined;
}

/** A curve's points and a multiplication of its generator. */
export interface Walk extends Digits {
  /** The number of field elements. */
  size: number;
  /** The generator's order. */
  order: number;
  /** The identity too. */
  points: Spot[];
  moves: Move[];
  isLadder: boolean;
  /** Whether its doublings are scaled by ½. */
  isHalved: boolean;
  result: Spot;
}

/** The same text for the same point, whatever its raw coordinates. */
const keyOf = (point: Point) => point.toBytes().join();

/** Finds every point: the multiples of G, and then each point that is new shows a whole coset. */
function survey(curve: LabCurve) {
  const { params, Point } = withMethod(curve, { coordinates: 'affine' });
  const size =
    params.type === 'binary' ? 2 ** (params.poly.toString(2).length - 1) : Number(params.p);
  const order = Number(params.n);
  const subgroup = Array.from({ length: order }, (_, k) => Point.BASE.multiply(BigInt(k)));
  const multiples = new Map(subgroup.map((point, k) => [keyOf(point), k]));
  const all = new Map(subgroup.map((point) => [keyOf(point), point]));
  for (let i = 0; i < size * size && all.size < params.n * params.h; i++) {
    let found: Point;
    try {
      found = Point.fromAffine({ x: BigInt(Math.floor(i / size)), y: BigInt(i % size) });
    } catch {
      continue;
    }
    if (all.has(keyOf(found))) continue;
    for (const point of subgroup.map((each) => each.add(found))) all.set(keyOf(point), point);
  }

  const spotOf = (point: Point): Spot => {
    const affine = point.toAffine();
    const at = affine && { x: Number(affine.x), y: Number(affine.y) };
    return { at, multiple: multiples.get(keyOf(point)) };
  };
  return { size, order, spotOf, points: Array.from(all.values(), spotOf) };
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
  const isHalved = curve.params.type === 'prime' && method.coordinates === 'jacobian';
  return { ...facts, ...digits, moves, isLadder, isHalved, result: spotOf(result) };
}
