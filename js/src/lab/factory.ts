import { byteLength, copyBytes, expectBytes, viewBytes, wrongType } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { LabPoint, readDigits } from './point.js';
import { bitLength, encodeNumber, toBytes } from './protocol.js';
import type { Space } from './space.js';
import type { AffinePoint, Point, PointFactory } from './types.js';

/** No encoded point is this long, so no more of a wrong one is read. */
const LONGEST = 255;

function expectArray(value: unknown, name: string): unknown[] {
  if (!Array.isArray(value)) throw wrongType(name, 'an array', value);
  return Array.from(value);
}

/** The `Point` of a lab curve. Making it loads nothing. */
export function createPointFactory(space: Space): PointFactory {
  const { params } = space.subject;
  const size = params.type === 'binary' ? 1n << BigInt(bitLength(params.poly) - 1) : params.p;
  const length = Math.ceil(bitLength(size - 1n) / 8);
  const decode = (bytes: ArrayLike<number>): Point =>
    space.ask('decode', [bytes], (answer) => new LabPoint(space, answer));
  const bytesOf = (points: unknown): Uint8Array[] =>
    expectArray(points, 'points').map((point) => LabPoint.bytesOf(space, point));
  let base: Point | undefined;

  const factory: PointFactory = {
    get BASE() {
      // A constant costs the caller nothing, so it is kept out of any count.
      const { session } = space.counter;
      space.counter.session = undefined;
      try {
        base ??= factory.fromAffine({ x: params.gx, y: params.gy });
        return base;
      } finally {
        space.counter.session = session;
      }
    },
    get ZERO() {
      return space.ask('identity', [], (answer) => new LabPoint(space, answer));
    },
    fromAffine(point) {
      const coordinates = (['x', 'y'] as const).map((name) => {
        const value: unknown = (point as AffinePoint | null | undefined)?.[name];
        if (typeof value !== 'bigint') throw wrongType(name, 'a bigint', value);
        return value;
      });
      try {
        if (coordinates.every((value) => value >> BigInt(8 * length) === 0n)) {
          return decode([4, ...coordinates.flatMap((value) => toBytes(value, length))]);
        }
      } catch (error) {
        if ((error as CurvecraftError).code !== 'INVALID_PUBLIC_KEY') throw error;
      }
      const message = `x and y must be reduced and on ${space.subject.name}, but the point is not on the curve`;
      throw new CurvecraftError('INVALID_ARGUMENT', message);
    },
    fromBytes(value) {
      const given = expectBytes(value, 'bytes');
      const bytes = copyBytes(viewBytes(given, 0, Math.min(byteLength(given), LONGEST)));
      const isInfinity = bytes.length === 1 && bytes[0] === 0 && params.type !== 'edwards';
      return isInfinity ? factory.ZERO : decode(bytes);
    },
    *all() {
      yield factory.ZERO;
      for (let x = 0n; x < size; x++) {
        yield* space.ask('pointsAt', [encodeNumber(x)], (answer) => {
          const points: Point[] = [];
          while (answer.hasMore) points.push(new LabPoint(space, answer));
          return points;
        });
      }
    },
    sum(points, scalars) {
      const [bytes, numbers] = [bytesOf(points), expectArray(scalars, 'scalars')];
      if (bytes.length !== numbers.length) {
        const message = `there must be a scalar for each point, but there are ${numbers.length} for ${bytes.length}`;
        throw new CurvecraftError('INVALID_ARGUMENT', message);
      }
      return LabPoint.compute(
        space,
        'sum',
        bytes.flatMap((point, i) => [point, space.scalar(numbers[i])]),
      );
    },
    normalize(points) {
      const bytes = bytesOf(points);
      return space.ask('normalize', bytes, (answer) =>
        bytes.map(() => new LabPoint(space, answer)),
      );
    },
    digits: (scalar) => space.ask('digits', [space.scalar(scalar)], readDigits),
  };
  return Object.freeze(factory);
}
