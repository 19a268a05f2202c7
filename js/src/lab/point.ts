import { ask } from '../api/request.js';
import { wrongType } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { booleanOption, expectOptions } from '../options.js';
import type { Operation } from '../wire/operation.js';
import type { LabDomain } from './domain.js';
import { toInteger } from './numbers.js';
import type { AffinePoint, Coordinates, Digits, Point, RawCoordinates, Trace } from './types.js';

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

/** The digits of a scalar, as users get them. */
export function digitsOf({
  multiplier,
  window,
  triplings,
  spacing,
  digits,
  imageDigits,
}: wire.DigitsRead): Digits {
  let radix: Digits['radix'] = multiplier.endsWith('ternary') ? 3 : 2;
  if (multiplier.startsWith('booth')) radix = 2 ** window;
  if (multiplier === 'tnaf') radix = 'tau';
  return {
    radix,
    digits: [...digits],
    ...(triplings !== undefined && { triplings }),
    ...(multiplier === 'comb' && { spacing: spacing ?? 0 }),
    ...(multiplier === 'glv' && { imageDigits: [...imageDigits] }),
  };
}

/** The member by which a deep comparison tells points apart. */
const CONTENT = /* @__PURE__ */ Symbol('content');
const INSPECT = /* @__PURE__ */ Symbol.for('nodejs.util.inspect.custom');

/** The names of what a point keeps after X, Y and Z. */
const EXTRAS: Partial<Record<wire.Extras, readonly string[]>> = {
  powers: ['ZZ', 'ZZZ'],
  w: ['W'],
  t: ['T'],
  cube: ['ZZZ'],
};

/** A {@link Point}: its raw coordinates, as the core gives them. */
export class LabPoint implements Point {
  readonly #domain: LabDomain;
  readonly #raw: wire.RawPoint;
  readonly [CONTENT]: readonly [domain: string, raw: wire.RawPoint];

  constructor(domain: LabDomain, raw: wire.RawPoint) {
    this.#domain = domain;
    this.#raw = raw;
    this[CONTENT] = [domain.id, raw];
  }

  toString(): string {
    const numbers = Object.entries(this.raw).map(([name, value]) => `${name} = ${value}`);
    return `${this.coordinates} (${numbers.join(', ') || 'infinity'})`;
  }

  [INSPECT](): string {
    return `Point ${this}`;
  }

  /** The coordinates of `value`, if it is a point that may be mixed with those of `domain`. */
  static rawOf(domain: LabDomain, value: unknown): wire.RawPoint {
    if (typeof value !== 'object' || value === null || !(#domain in value)) {
      throw wrongType('a point', "a Point of 'curvecraft/lab'", value);
    }
    const other = value.#domain;
    if (other.id === domain.id) return value.#raw;
    const [wanted, found] = [domain, other].map(
      ({ curve, method }) => `${curve.name} in ${method.coordinates} coordinates`,
    );
    const advice =
      other.curve.id === domain.curve.id ? 'convert it first' : 'it is on another curve';
    throw new CurvecraftError(
      'INVALID_ARGUMENT',
      `a point must be of ${wanted}, but is of ${found}: ${advice}`,
    );
  }

  /** Carries out an operation that may be repeated, and whose result is a point of `target`. */
  static compute<Operands>(
    domain: LabDomain,
    operation: Operation<Operands & { times: number }, never, wire.RawPoint>,
    operands: Operands,
    target: LabDomain = domain,
  ): Point {
    return new LabPoint(
      target,
      ask(domain.endpoint, operation, { ...operands, times: repetitions }),
    );
  }

  get coordinates(): Coordinates {
    return this.#domain.method.coordinates;
  }

  /** X, Y, Z and the rest, with the names of the rest. */
  #numbers(): [bigint[], readonly string[]] {
    return [this.#raw.numbers.map(toInteger), EXTRAS[this.#raw.extras] ?? []];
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
    return LabPoint.compute(this.#domain, wire.LAB_ADD, this.#with(other));
  }

  subtract(other: Point): Point {
    return LabPoint.compute(this.#domain, wire.LAB_SUBTRACT, this.#with(other));
  }

  #with(other: unknown): Record<'p' | 'q', wire.RawPoint> {
    return { p: this.#raw, q: LabPoint.rawOf(this.#domain, other) };
  }

  double(): Point {
    return LabPoint.compute(this.#domain, wire.LAB_DOUBLE, { p: this.#raw });
  }

  triple(): Point {
    return LabPoint.compute(this.#domain, wire.LAB_TRIPLE, { p: this.#raw });
  }

  negate(): Point {
    return LabPoint.compute(this.#domain, wire.LAB_NEGATE, { p: this.#raw });
  }

  multiply(scalar: bigint): Point {
    return LabPoint.compute(this.#domain, wire.LAB_SUM, {
      terms: [{ point: this.#raw, scalar: this.#domain.scalar(scalar) }],
    });
  }

  trace(scalar: bigint): Trace {
    const domain = this.#domain;
    const term = { point: this.#raw, scalar: domain.scalar(scalar) };
    const trace = ask(domain.endpoint, wire.LAB_TRACE, { term });
    const steps = trace.steps.map(({ action, position, target, counts, xOnly, ...step }) => {
      const [point, [X, Z]] = [new LabPoint(domain, step.point), xOnly.map(toInteger)];
      return {
        operation: action,
        position,
        target,
        point,
        raw: xOnly.length ? { X, Z } : point.raw,
        counts,
      };
    });
    return { ...digitsOf(trace.digits), steps, result: new LabPoint(domain, trace.product) };
  }

  precompute(bits?: number): Point {
    if (bits !== undefined && !(Number.isSafeInteger(bits) && bits > 0)) {
      throw wrongType('bits', 'a positive whole number', bits);
    }
    ask(this.#domain.endpoint, wire.LAB_PRECOMPUTE, {
      p: this.#raw,
      bits: Math.min(bits ?? 1024, 1024),
    });
    return this;
  }

  equals(other: Point): boolean {
    return ask(this.#domain.endpoint, wire.LAB_EQUALS, this.#with(other));
  }

  isZero(): boolean {
    const [[x, y, z]] = this.#numbers();
    return this.#domain.curve.params.type === 'edwards' ? x === 0n && y === z : z === 0n;
  }

  isOnCurve(): boolean {
    return ask(this.#domain.endpoint, wire.LAB_IS_ON_CURVE, { p: this.#raw });
  }

  convert(coordinates: Coordinates): Point {
    const target = this.#domain.sibling(coordinates);
    if (target === this.#domain) return this;
    return LabPoint.compute(this.#domain, wire.LAB_CONVERT, { p: this.#raw, coordinates }, target);
  }

  toAffine(): AffinePoint | null {
    const bytes = this.toBytes();
    const middle = (bytes.length + 1) / 2;
    if (bytes.length === 1) return null;
    return { x: toInteger(bytes.subarray(1, middle)), y: toInteger(bytes.subarray(middle)) };
  }

  toBytes(options?: { readonly compressed?: boolean }): Uint8Array {
    const compressed = booleanOption(expectOptions(options, ['compressed']), 'compressed');
    if (compressed && this.#domain.curve.params.type === 'edwards') {
      throw new CurvecraftError(
        'UNSUPPORTED',
        'a point of an Edwards curve has no compressed form',
      );
    }
    return ask(this.#domain.endpoint, wire.LAB_ENCODE, { compressed, p: this.#raw });
  }
}
