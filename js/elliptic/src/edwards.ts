// elliptic's `EdwardsCurve` for Ed25519. A point is kept as RFC 8032 has it: y, and the parity of x.
import BN from 'bn.js';
import { ed25519 } from 'curvecraft/ed25519';
import { groupOf } from 'curvecraft/group';
import { Curve, decodeSec1, Point } from './curve.js';
import {
  assert,
  type Data,
  equalBytes,
  fit,
  type Numeric,
  numberToBytes,
  unsupported,
} from './values.js';

type Reduced = ReturnType<BN['toRed']>;

/** Bytes that no call of the group takes. */
const NO_POINT = new Uint8Array(0);

/** What the Edwards and the Montgomery form of the curve share: one group, over one field. */
export abstract class Curve25519 extends Curve {
  readonly one: Reduced;
  readonly identity: Uint8Array;

  constructor() {
    const [group, red] = [groupOf(ed25519), BN.red('p25519')];
    const minusOne = group.scalars.negate(group.scalars.reduce(Uint8Array.of(1)));
    super(group, 'le', new BN(1).shln(255).subn(19), new BN(minusOne, 'le').addn(1), red);
    this.one = new BN(1).toRed(red);
    this.identity = group.sum([], []);
  }

  /** A coordinate in bn.js's reduced form, unless it is p or more. */
  element(value: Numeric): Reduced | undefined {
    const number = new BN(numberToBytes(value));
    return number.lt(this.p) ? number.toRed(this.red) : undefined;
  }

  /** The encoding of the point with this y, which may not exist. */
  protected pack(y: Reduced | undefined, isOdd: unknown): Uint8Array {
    if (!y) return NO_POINT;
    const bytes = (fit(numberToBytes(y), 32) as Uint8Array).reverse();
    bytes[31] |= isOdd ? 0x80 : 0;
    return bytes;
  }
}

export class EdwardsCurve extends Curve25519 {
  readonly type = 'edwards';
  readonly a = this.one.redNeg();
  readonly c = this.one;
  readonly d = new BN(121665)
    .toRed(this.red)
    .redNeg()
    .redMul(new BN(121666).toRed(this.red).redInvm());
  readonly g = this.wrap(this.group.multiplyBase(this.scalar(1)));

  wrap(bytes: Uint8Array): EdwardsPoint {
    return new EdwardsPoint(this, bytes, true);
  }

  /** The square root of u/v with this parity, if there is one. */
  #root(u: Reduced, v: Reduced, isOdd: boolean): Reduced | undefined {
    const square = u.redMul(v.redInvm());
    if (square.isZero()) return isOdd ? undefined : square;
    if (!square.redPow(this.p.shrn(1)).eq(this.one)) return undefined;
    const root = square.redSqrt();
    return root.fromRed().isOdd() === isOdd ? root : root.redNeg();
  }

  /** The x with −x² + y² = 1 + dx²y². */
  xOf(y: Reduced, isOdd: boolean): Reduced | undefined {
    const square = y.redSqr();
    return this.#root(square.redSub(this.one), this.d.redMul(square).redAdd(this.one), isOdd);
  }

  point(x: Numeric | null = null, y: Numeric | null = null): EdwardsPoint {
    if (x === null && y === null) return this.wrap(this.identity);
    const [first, second] = [x, y].map((value) => this.element(value as Numeric));
    const isOdd = Boolean(first?.fromRed().isOdd());
    const isOnCurve = first && second && this.xOf(second, isOdd)?.eq(first);
    return isOnCurve
      ? this.wrap(this.pack(second, isOdd))
      : new EdwardsPoint(this, NO_POINT, false);
  }

  pointFromY(y: Numeric, odd?: unknown): EdwardsPoint {
    const element = this.element(y);
    assert(element && this.xOf(element, Boolean(odd)), 'invalid point');
    return this.wrap(this.pack(element, odd));
  }

  pointFromX(x: Numeric, odd?: unknown): EdwardsPoint {
    const square = this.element(x)?.redSqr();
    const y =
      square &&
      this.#root(square.redAdd(this.one), this.one.redSub(this.d.redMul(square)), Boolean(odd));
    assert(y, 'invalid point');
    return this.point(x, y);
  }

  decodePoint(data: Data, encoding?: string): Point {
    return decodeSec1(this, data, encoding);
  }

  derive(): never {
    throw unsupported('ec on ed25519');
  }

  /** The point with this encoding of RFC 8032, which must be the canonical one. */
  unpack(bytes: Uint8Array): EdwardsPoint {
    assert(bytes.length === 32, 'invalid point');
    return this.pointFromY(yOf(bytes), bytes[31] >> 7);
  }
}

const yOf = (bytes: Uint8Array): BN => new BN(bytes, 'le').maskn(255);

export class EdwardsPoint extends Point {
  readonly type = 'projective';
  declare readonly curve: EdwardsCurve;

  isInfinity(): boolean {
    return equalBytes(Point.bytesOf(this), this.curve.identity);
  }

  getX(): BN {
    const y = this.getY().toRed(this.curve.red);
    return (this.curve.xOf(y, Point.bytesOf(this)[31] > 127) as Reduced).fromRed();
  }

  getY(): BN {
    assert(this.validate(), 'invalid point');
    return yOf(Point.bytesOf(this));
  }

  protected isValid(): boolean {
    return Point.bytesOf(this) !== NO_POINT;
  }

  protected serialize(): Uint8Array {
    return Uint8Array.of(4, ...this.getX().toArray('be', 32), ...this.getY().toArray('be', 32));
  }
}
