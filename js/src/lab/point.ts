import { wrongType } from '../bytes.js';
import { ACTION_NAMES, TARGET_NAMES } from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { booleanOption, expectOptions } from '../options.js';
import { CHOICES } from './method.js';
import { EXTRAS, encodeNumber, Reader, toInteger } from './protocol.js';
import type { Space } from './space.js';
import type {
  AffinePoint,
  Coordinates,
  Digits,
  Point,
  RawCoordinates,
  Step,
  Trace,
} from './types.js';

/** How often the core repeats each formula and each multiplication. */
let repetitions = 1;

/** Runs `work` with its point operations repeated in the core, to time them without the calls. */
export function repeated<T>(times: number, work: () => T): T {
  repetitions = times;
  try {
    return work();
  } finally {
    repetitions = 1;
  }
}

/** Reads the digits of a scalar. */
export function readDigits(answer: Reader): Digits {
  const multiplier = CHOICES.multiplier[answer.short()];
  const [window, triplings, spacing] = [answer.short(), answer.short() - 1, answer.short()];
  const list = (): number[] => Array.from({ length: answer.short() }, () => answer.short());
  const [digits, imageDigits] = [list(), list()];
  let radix: Digits['radix'] = multiplier.endsWith('ternary') ? 3 : 2;
  if (multiplier.startsWith('booth')) radix = 2 ** window;
  if (multiplier === 'tnaf') radix = 'tau';
  return {
    radix,
    digits,
    ...(triplings >= 0 && { triplings }),
    ...(multiplier === 'comb' && { spacing }),
    ...(multiplier === 'glv' && { imageDigits }),
  };
}

/** The member by which a deep comparison tells points apart. */
const CONTENT = /* @__PURE__ */ Symbol('content');
const INSPECT = /* @__PURE__ */ Symbol.for('nodejs.util.inspect.custom');

/** A {@link Point}: its raw coordinates, as the core encodes them. */
export class LabPoint implements Point {
  readonly #space: Space;
  readonly #bytes: Uint8Array;
  readonly [CONTENT]: readonly [space: string, bytes: Uint8Array];

  /** Reads a point of `space` from an answer. */
  constructor(space: Space, answer: Reader) {
    this.#space = space;
    this.#bytes = answer.point();
    this[CONTENT] = [space.id, this.#bytes];
  }

  toString(): string {
    const numbers = Object.entries(this.raw).map(([name, value]) => `${name} = ${value}`);
    return `${this.coordinates} (${numbers.join(', ') || 'infinity'})`;
  }

  [INSPECT](): string {
    return `Point ${this}`;
  }

  /** The bytes of `value`, if it is a point that may be mixed with those of `space`. */
  static bytesOf(space: Space, value: unknown): Uint8Array {
    if (typeof value !== 'object' || value === null || !(#space in value)) {
      throw wrongType('a point', "a Point of 'curvecraft/lab'", value);
    }
    const other = value.#space;
    if (other.id === space.id) return value.#bytes;
    const [wanted, found] = [space, other].map(
      ({ subject, method }) => `${subject.name} in ${method.coordinates} coordinates`,
    );
    const advice =
      `${other.subject.key}` === `${space.subject.key}`
        ? 'convert it first'
        : 'it is on another curve';
    throw new CurvecraftError(
      'INVALID_ARGUMENT',
      `a point must be of ${wanted}, but is of ${found}: ${advice}`,
    );
  }

  /** Carries out an operation that may be repeated, and whose result is a point of `target`. */
  static compute(
    space: Space,
    operation: 'add' | 'subtract' | 'double' | 'triple' | 'negate' | 'convert' | 'sum',
    operands: readonly ArrayLike<number>[],
    target: Space = space,
  ): Point {
    const times = [repetitions & 255, repetitions >> 8];
    return space.ask(operation, [times, ...operands], (answer) => new LabPoint(target, answer));
  }

  get coordinates(): Coordinates {
    return this.#space.method.coordinates;
  }

  /** X, Y, Z and the rest, with the names of the rest. */
  #numbers(): [bigint[], readonly string[]] {
    const reader = new Reader(this.#bytes);
    const extras = EXTRAS[reader.byte()];
    return [Array.from({ length: 3 + extras.length }, () => reader.number()), extras];
  }

  get raw(): RawCoordinates {
    const [numbers, extras] = this.#numbers();
    if (this.coordinates === 'affine')
      return numbers[2] === 0n ? {} : { x: numbers[0], y: numbers[1] };
    const [y, z] = [
      this.coordinates === 'lambda' ? 'L' : 'Y',
      this.coordinates === 'xyzz' ? 'ZZ' : 'Z',
    ];
    const names = ['X', y, z, ...extras];
    return Object.fromEntries(names.map((name, i) => [name, numbers[i]]));
  }

  add(other: Point): Point {
    return LabPoint.compute(this.#space, 'add', this.#with(other));
  }

  subtract(other: Point): Point {
    return LabPoint.compute(this.#space, 'subtract', this.#with(other));
  }

  #with(other: unknown): Uint8Array[] {
    return [this.#bytes, LabPoint.bytesOf(this.#space, other)];
  }

  double(): Point {
    return LabPoint.compute(this.#space, 'double', [this.#bytes]);
  }

  triple(): Point {
    return LabPoint.compute(this.#space, 'triple', [this.#bytes]);
  }

  negate(): Point {
    return LabPoint.compute(this.#space, 'negate', [this.#bytes]);
  }

  multiply(scalar: bigint): Point {
    return LabPoint.compute(this.#space, 'sum', [this.#bytes, this.#space.scalar(scalar)]);
  }

  trace(scalar: bigint): Trace {
    const space = this.#space;
    return space.ask('trace', [this.#bytes, space.scalar(scalar)], (answer) => {
      const [digits, result] = [readDigits(answer), new LabPoint(space, answer)];
      const steps: Step[] = [];
      while (answer.hasMore) {
        const operation = ACTION_NAMES[answer.byte()];
        const target = TARGET_NAMES[answer.byte()];
        const [position, counts, point] = [
          answer.short(),
          answer.counts(),
          new LabPoint(space, answer),
        ];
        const raw = answer.byte() ? { X: answer.number(), Z: answer.number() } : point.raw;
        steps.push({ operation, position, target, point, raw, counts });
      }
      return { ...digits, steps, result };
    });
  }

  precompute(bits?: number): Point {
    if (bits !== undefined && !(Number.isSafeInteger(bits) && bits > 0)) {
      throw wrongType('bits', 'a positive whole number', bits);
    }
    const length = encodeNumber(BigInt(Math.min(bits ?? 1024, 1024)));
    return this.#space.ask('precompute', [this.#bytes, length], () => this);
  }

  equals(other: Point): boolean {
    return this.#space.ask('equals', this.#with(other), (answer) => answer.byte() === 1);
  }

  isZero(): boolean {
    const [[x, y, z]] = this.#numbers();
    return this.#space.subject.params.type === 'edwards' ? x === 0n && y === z : z === 0n;
  }

  isOnCurve(): boolean {
    return this.#space.ask('isOnCurve', [this.#bytes], (answer) => answer.byte() === 1);
  }

  convert(coordinates: Coordinates): Point {
    const target = this.#space.sibling(coordinates);
    if (target === this.#space) return this;
    const operands = [this.#bytes, [CHOICES.coordinates.indexOf(coordinates)]];
    return LabPoint.compute(this.#space, 'convert', operands, target);
  }

  toAffine(): AffinePoint | null {
    const bytes = this.toBytes();
    const middle = (bytes.length + 1) / 2;
    if (bytes.length === 1) return null;
    return { x: toInteger(bytes.subarray(1, middle)), y: toInteger(bytes.subarray(middle)) };
  }

  toBytes(options?: { readonly compressed?: boolean }): Uint8Array {
    const compressed = booleanOption(expectOptions(options, ['compressed']), 'compressed');
    if (compressed && this.#space.subject.params.type === 'edwards') {
      throw new CurvecraftError(
        'UNSUPPORTED',
        'a point of an Edwards curve has no compressed form',
      );
    }
    return this.#space.ask('encode', [[Number(compressed)], this.#bytes], (answer) =>
      answer.rest(),
    );
  }
}
