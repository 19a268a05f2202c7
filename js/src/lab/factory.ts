import { countItems } from '../api/batch.js';
import { ask } from '../api/request.js';
import { byteLength, expectBytes, wrongType } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import type { LabDomain } from './domain.js';
import { bitLength, encodeNumber, toBytes } from './numbers.js';
import { digitsOf, LabPoint } from './point.js';
import type { AffinePoint, Point, PointFactory } from './types.js';

/** The points of a list that one request takes. They share their doublings, or their inversion. */
const POINTS_AT_ONCE = 4096;

/** What `work` makes of each piece of a list of `count`, given the indices in that piece. */
function inPieces<T>(count: number, work: (indices: number[]) => T): T[] {
  return Array.from({ length: Math.max(1, Math.ceil(count / POINTS_AT_ONCE)) }, (_, piece) => {
    const start = piece * POINTS_AT_ONCE;
    return work(
      Array.from({ length: Math.min(POINTS_AT_ONCE, count - start) }, (_, i) => start + i),
    );
  });
}

/** The `Point` of a lab curve. Making it loads nothing. */
export function createPointFactory(domain: LabDomain): PointFactory {
  const { params } = domain.curve;
  const size = params.type === 'binary' ? 1n << BigInt(bitLength(params.poly) - 1) : params.p;
  const length = Math.ceil(bitLength(size - 1n) / 8);
  const { endpoint } = domain;
  const pointOf = (raw: wire.RawPoint): Point => new LabPoint(domain, raw);
  const decode = (bytes: Uint8Array): Point =>
    pointOf(ask(endpoint, wire.LAB_DECODE, { bytes }, { argument: 'the point in the bytes' }));
  let base: Point | undefined;

  const factory: PointFactory = {
    get BASE() {
      // A constant costs the caller nothing, so it is kept out of any count.
      const { session } = domain.counter;
      domain.counter.session = undefined;
      try {
        base ??= factory.fromAffine({ x: params.gx, y: params.gy });
        return base;
      } finally {
        domain.counter.session = session;
      }
    },
    get ZERO() {
      return pointOf(ask(endpoint, wire.LAB_IDENTITY, {}));
    },
    fromAffine(point) {
      const coordinates = (['x', 'y'] as const).map((name) => {
        const value: unknown = (point as AffinePoint | null | undefined)?.[name];
        if (typeof value !== 'bigint') throw wrongType(name, 'a bigint', value);
        return value;
      });
      try {
        if (coordinates.every((value) => value >> BigInt(8 * length) === 0n)) {
          return decode(
            Uint8Array.of(4, ...coordinates.flatMap((value) => toBytes(value, length))),
          );
        }
      } catch (error) {
        if ((error as CurvecraftError).code !== 'INVALID_PUBLIC_KEY') throw error;
      }
      const message = `x and y must be reduced and on ${domain.curve.name}, but the point is not on the curve`;
      throw new CurvecraftError('INVALID_ARGUMENT', message);
    },
    fromBytes(value) {
      const bytes = expectBytes(value, 'bytes');
      const isInfinity = byteLength(bytes) === 1 && bytes[0] === 0 && params.type !== 'edwards';
      return isInfinity ? factory.ZERO : decode(bytes);
    },
    *all() {
      yield factory.ZERO;
      for (let x = 0n; x < size; x++) {
        yield* ask(endpoint, wire.LAB_POINTS_AT, { x: encodeNumber(x) }).map(pointOf);
      }
    },
    sum(points, scalars) {
      const count = countItems(points, 'points', 'an array');
      const other = countItems(scalars, 'scalars', 'an array');
      if (count !== other) {
        const message = `there must be a scalar for each point, but there are ${other} for ${count}`;
        throw new CurvecraftError('INVALID_ARGUMENT', message);
      }
      const term = (i: number): wire.RawTerm => ({
        point: LabPoint.rawOf(domain, points[i]),
        scalar: domain.scalar(scalars[i]),
      });
      const sums = inPieces(count, (indices) =>
        LabPoint.compute(domain, wire.LAB_SUM, { terms: indices.map(term) }),
      );
      return sums.reduce((total, sum) => total.add(sum));
    },
    normalize(list) {
      return inPieces(countItems(list, 'points', 'an array'), (indices) => {
        const points = indices.map((i) => LabPoint.rawOf(domain, list[i]));
        return ask(endpoint, wire.LAB_NORMALIZE, { points }).map(pointOf);
      }).flat();
    },
    digits: (scalar) => digitsOf(ask(endpoint, wire.LAB_DIGITS, { scalar: domain.scalar(scalar) })),
  };
  return Object.freeze(factory);
}
