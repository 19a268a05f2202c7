// The points of a small curve, as plain numbers that the page can draw.
import type { LabCurve, Point } from 'curvecraft/lab';

/** A point of the curve. */
export interface Spot {
  /** `null` at infinity. */
  at: { x: number; y: number } | null;
  /** Which multiple of the generator it is, if it is one. */
  multiple: number | undefined;
}

/** A curve's points. */
export interface Survey {
  /** The number of field elements. */
  size: number;
  /** The generator's order. */
  order: number;
  /** The identity too. */
  points: Spot[];
}

/** The same text for the same point, whatever its raw coordinates. */
const keyOf = (point: Point) => point.toBytes().join();

/** A point's x and y. */
export function locate(point: Point): Spot['at'] {
  const affine = point.toAffine();
  return affine && { x: Number(affine.x), y: Number(affine.y) };
}

/** Finds every point, and which are multiples of G. `spotOf` then places any point of the curve. */
export function survey({ params, Point }: LabCurve): Survey & { spotOf(point: Point): Spot } {
  const size =
    params.type === 'binary' ? 2 ** (params.poly.toString(2).length - 1) : Number(params.p);
  const order = Number(params.n);
  const multiples = new Map<string, number>();
  for (let k = 0, point = Point.ZERO; k < order; k++, point = point.add(Point.BASE))
    multiples.set(keyOf(point), k);
  const spotOf = (point: Point) => ({ at: locate(point), multiple: multiples.get(keyOf(point)) });
  return { size, order, spotOf, points: Array.from(Point.all(), spotOf) };
}
