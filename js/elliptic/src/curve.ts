// What elliptic's kinds of curve, and their points, have in common. A point is kept as the bytes that
// the curve's group takes, and has coordinates only when it is asked for them.
import BN from 'bn.js';
import type { Group } from 'curvecraft/group';
import {
  assert,
  type Data,
  encode,
  equalBytes,
  type Numeric,
  numberToBytes,
  refusing,
  toBytes,
} from './values.js';

export abstract class Curve {
  abstract readonly type: 'short' | 'edwards' | 'mont';
  abstract readonly g: Point;
  readonly jpoint = refusing('Jacobian points');
  readonly pointFromJSON = refusing('pointFromJSON');

  constructor(
    readonly group: Group,
    /** The byte order of the group's scalars. */
    readonly endian: 'be' | 'le',
    readonly p: BN,
    readonly n: BN,
    /** bn.js's arithmetic modulo p, in which coefficients and a point's `x` and `y` are given. */
    readonly red: ReturnType<typeof BN.red>,
  ) {}

  /** The point (x, y), which `validate` may yet refuse. Two nulls give infinity. */
  abstract point(x: Numeric | null, y: Numeric | null): Point;

  abstract decodePoint(data: Data, encoding?: string): Point;

  /** The point for a result of the group. */
  abstract wrap(bytes: Uint8Array): Point;

  validate(point: Point): boolean {
    return point.validate();
  }

  /** Any number modulo n, as a scalar of the group. */
  scalar(value: Numeric, base?: string | number): Uint8Array {
    const isLong = BN.isBN(value) && (value.isNeg() || value.byteLength() > 160);
    const bytes = numberToBytes(isLong ? value.umod(this.n) : value, base);
    if (this.endian === 'be') return this.group.scalars.reduce(bytes);
    const reversed = new Uint8Array(bytes).reverse();
    const scalar = this.group.scalars.reduce(reversed);
    reversed.fill(0);
    return scalar;
  }

  /** A new secret scalar and its point. */
  keygen(): [Uint8Array, Point] {
    const scalar = this.group.scalars.random();
    return [scalar, this.wrap(this.group.multiplyBase(scalar))];
  }

  /** The x of a valid point's secret multiple. */
  abstract derive(scalar: Uint8Array, point: Point): BN;
}

/** Reads SEC 1, which elliptic uses wherever a point has two coordinates. */
export function decodeSec1(
  curve: Curve & { pointFromX(x: Numeric, odd: boolean): Point },
  data: Data,
  encoding?: string,
): Point {
  const [bytes, size] = [toBytes(data, encoding), curve.p.byteLength()];
  const [prefix, x, y] = [bytes[0], bytes.subarray(1, 1 + size), bytes.subarray(1 + size)];
  if (y.length === size && [4, 6, 7].includes(prefix)) {
    assert(prefix === 4 || prefix % 2 === y[size - 1] % 2);
    return curve.point(x, y);
  }
  assert(bytes.length === 1 + size && [2, 3].includes(prefix), 'Unknown point format');
  return curve.pointFromX(x, prefix === 3);
}

export abstract class Point {
  #bytes: Uint8Array;
  #isChecked: boolean;

  constructor(
    readonly curve: Curve,
    bytes: Uint8Array,
    isChecked: boolean,
  ) {
    [this.#bytes, this.#isChecked] = [bytes, isChecked];
  }

  /** The bytes of `point`, for a call that validates them. */
  static bytesOf(point: Point): Uint8Array {
    return point.#bytes;
  }

  abstract isInfinity(): boolean;
  abstract getX(): BN;
  abstract getY(): BN;
  protected abstract isValid(): boolean;
  /** The bytes that `encode` gives for a valid point. */
  protected abstract serialize(): Uint8Array;

  // elliptic's dependents read and write these, in bn.js's reduced form.
  get x(): BN | null {
    return this.#coordinate(() => this.getX());
  }

  set x(x: BN) {
    [this.#bytes, this.#isChecked] = [this.curve.point(x, this.getY()).#bytes, false];
  }

  get y(): BN | null {
    return this.#coordinate(() => this.getY());
  }

  set y(y: BN) {
    [this.#bytes, this.#isChecked] = [this.curve.point(this.getX(), y).#bytes, false];
  }

  #coordinate(get: () => BN): BN | null {
    return this.isInfinity() && this.curve.type === 'short' ? null : get().toRed(this.curve.red);
  }

  validate(): boolean {
    this.#isChecked ||= this.isValid();
    return this.#isChecked;
  }

  encode(encoding?: string | null, compact?: unknown): string | number[] {
    assert(this.validate(), 'invalid point');
    const bytes = this.serialize();
    if (!compact || this.curve.type === 'mont') return encode(bytes, encoding);
    const x = bytes.subarray(1, (bytes.length + 1) / 2);
    return encode(Uint8Array.of(2 + (bytes[bytes.length - 1] & 1), ...x), encoding);
  }

  encodeCompressed(encoding?: string | null): string | number[] {
    return this.encode(encoding, true);
  }

  eq(other: Point): boolean {
    return other.curve === this.curve && equalBytes(other.#bytes, this.#bytes);
  }

  add(other: Point): Point {
    return this.curve.wrap(this.curve.group.add(this.#bytes, this.#alike(other)));
  }

  dbl(): Point {
    return this.curve.wrap(this.curve.group.add(this.#bytes, this.#bytes));
  }

  neg(): Point {
    return this.curve.wrap(this.curve.group.negate(this.#bytes));
  }

  mul(k: Numeric): Point {
    const [{ group, g }, scalar] = [this.curve, this.curve.scalar(k)];
    const product = this === g ? group.multiplyBase(scalar) : group.multiply(this.#bytes, scalar);
    scalar.fill(0);
    return this.curve.wrap(product);
  }

  mulAdd(k: Numeric, other: Point, l: Numeric): Point {
    const scalars = [k, l].map((value) => this.curve.scalar(value));
    const sum = this.curve.group.sum([this.#bytes, this.#alike(other)], scalars);
    for (const scalar of scalars) scalar.fill(0);
    return this.curve.wrap(sum);
  }

  /** The bytes of a point that may be added to this one. */
  #alike(other: Point): Uint8Array {
    assert(other.curve === this.curve, 'the point is of another curve');
    assert(this.curve.type !== 'mont', 'Not supported on Montgomery curve');
    return other.#bytes;
  }

  /** The generator has its table already. */
  precompute(): this {
    return this;
  }

  normalize(): this {
    return this;
  }

  toJSON(): (BN | null)[] {
    return [this.x, this.y];
  }

  inspect(): string {
    if (this.isInfinity()) return '<EC Point Infinity>';
    const y = this.curve.type === 'mont' ? '' : ` y: ${this.getY().toString(16, 2)}`;
    return `<EC Point x: ${this.getX().toString(16, 2)}${y}>`;
  }
}

Object.assign(Point.prototype, {
  toJ: refusing('Jacobian points'),
  jmulAdd: refusing('Jacobian points'),
});
