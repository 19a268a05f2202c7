// elliptic's point, kept as SEC 1 bytes.
import BN from 'bn.js';
import type { ShortCurve } from './curve.js';
import { assert, encode, type Numeric, refusing } from './values.js';

export class Point {
  readonly type = 'affine';
  /** Uncompressed, or the byte 0 for infinity. */
  #bytes: Uint8Array;
  #isChecked: boolean;

  constructor(
    readonly curve: ShortCurve,
    bytes: Uint8Array,
    isChecked: boolean,
  ) {
    [this.#bytes, this.#isChecked] = [bytes, isChecked];
  }

  /** The bytes of `point`, for a call that validates them. */
  static bytesOf(point: Point): Uint8Array {
    return point.#bytes;
  }

  #made(bytes: Uint8Array): Point {
    return new Point(this.curve, bytes, true);
  }

  #finite(): Uint8Array {
    assert(!this.inf, 'the point at infinity has no coordinates');
    return this.#bytes;
  }

  get inf(): boolean {
    return this.#bytes.length === 1;
  }

  // elliptic's dependents read and write these, in bn.js's reduced form.
  get x(): BN | null {
    return this.inf ? null : this.getX().toRed(this.curve.red);
  }

  set x(x: BN) {
    [this.#bytes, this.#isChecked] = [this.curve.point(x, this.getY()).#bytes, false];
  }

  get y(): BN | null {
    return this.inf ? null : this.getY().toRed(this.curve.red);
  }

  set y(y: BN) {
    [this.#bytes, this.#isChecked] = [this.curve.point(this.getX(), y).#bytes, false];
  }

  isInfinity(): boolean {
    return this.inf;
  }

  getX(): BN {
    return new BN(this.#finite().subarray(1, this.curve.own.lengths.compressedPublicKey));
  }

  getY(): BN {
    return new BN(this.#finite().subarray(this.curve.own.lengths.compressedPublicKey));
  }

  validate(): boolean {
    this.#isChecked ||= this.curve.own.isValidPublicKey(this.#bytes);
    return this.#isChecked;
  }

  encode(encoding?: string | null, compact?: unknown): string | number[] {
    const bytes = this.#finite();
    assert(this.validate(), 'invalid point');
    if (!compact) return encode(bytes, encoding);
    const compressed = bytes.slice(0, this.curve.own.lengths.compressedPublicKey);
    compressed[0] = 2 + (bytes[bytes.length - 1] & 1);
    return encode(compressed, encoding);
  }

  encodeCompressed(encoding?: string | null): string | number[] {
    return this.encode(encoding, true);
  }

  eq(other: Point): boolean {
    return other.curve === this.curve && `${other.#bytes}` === `${this.#bytes}`;
  }

  add(other: Point): Point {
    return this.#made(this.curve.group.add(this.#bytes, other.#bytes));
  }

  dbl(): Point {
    return this.add(this);
  }

  neg(): Point {
    return this.#made(this.curve.group.negate(this.#bytes));
  }

  mul(k: Numeric): Point {
    const [{ group, g }, scalar] = [this.curve, this.curve.scalar(k)];
    const product = this === g ? group.multiplyBase(scalar) : group.multiply(this.#bytes, scalar);
    scalar.fill(0);
    return this.#made(product);
  }

  mulAdd(k: Numeric, other: Point, l: Numeric): Point {
    const scalars = [k, l].map((value) => this.curve.scalar(value));
    const sum = this.curve.group.sum([this.#bytes, other.#bytes], scalars);
    for (const scalar of scalars) scalar.fill(0);
    return this.#made(sum);
  }

  /** The generator has its table already. */
  precompute(): this {
    return this;
  }

  toJSON(): (BN | null)[] {
    return [this.x, this.y];
  }

  inspect(): string {
    return this.inf
      ? '<EC Point Infinity>'
      : `<EC Point x: ${this.getX().toString(16, 2)} y: ${this.getY().toString(16, 2)}>`;
  }
}

Object.assign(Point.prototype, {
  toJ: refusing('Jacobian points'),
  jmulAdd: refusing('Jacobian points'),
});
