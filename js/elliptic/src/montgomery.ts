// elliptic's `MontCurve` for Curve25519. It does not clamp scalars as X25519 does, so a point is kept
// as one of the two Edwards points with its x, and is multiplied in their group.
import BN from 'bn.js';
import { ed25519 } from 'curvecraft/ed25519';
import { x25519 } from 'curvecraft/x25519';
import { Point } from './curve.js';
import { Curve25519 } from './edwards.js';
import { assert, type Data, equalBytes, type Numeric, toBytes, unsupported } from './values.js';

export class MontgomeryCurve extends Curve25519 {
  readonly type = 'mont';
  readonly a = new BN(486662).toRed(this.red);
  readonly b = this.one;
  readonly g = this.wrap(this.group.multiplyBase(this.scalar(1)));

  wrap(bytes: Uint8Array): Point {
    return new MontgomeryPoint(this, bytes, true);
  }

  /** The point with the coordinate x/z. Its Edwards y is (x − z)/(x + z), by RFC 7748. */
  point(x: Numeric | null, z: Numeric | null): Point {
    if (x === null && z === null) return this.wrap(this.identity);
    const [u, w] = [x, z ?? 1].map((value) => this.element(value as Numeric));
    const y = u && w && u.redSub(w).redMul(u.redAdd(w).redInvm());
    return new MontgomeryPoint(this, this.pack(y, false), false);
  }

  decodePoint(data: Data, encoding?: string): Point {
    return this.point(toBytes(data, encoding), 1);
  }

  /**
   * Finding a point's x takes variable time. So it is found for (k/c)·P, where c is a fresh key of
   * X25519, and X25519 then multiplies that by c in constant time.
   */
  derive(scalar: Uint8Array, point: Point): BN {
    const { scalars, multiply } = this.group;
    const seed = scalars.random();
    const blind = ed25519.toX25519SecretKey(seed);
    const reduced = scalars.reduce(blind);
    const inverse = scalars.invert(reduced);
    const factor = scalars.multiply(scalar, inverse);
    const blinded = ed25519.toX25519PublicKey(multiply(Point.bytesOf(point), factor));
    const shared = x25519.ecdh(blind, blinded);
    const number = new BN(shared, 'le');
    for (const secret of [seed, blind, reduced, inverse, factor, shared]) secret.fill(0);
    return number;
  }
}

class MontgomeryPoint extends Point {
  readonly type = 'projective';
  declare readonly curve: MontgomeryCurve;

  isInfinity(): boolean {
    return equalBytes(Point.bytesOf(this), this.curve.identity);
  }

  getX(): BN {
    return new BN(this.serialize());
  }

  getY(): never {
    throw unsupported('the y of a point of curve25519');
  }

  override eq(other: Point): boolean {
    return super.eq(other) || super.eq(other.neg());
  }

  protected isValid(): boolean {
    try {
      this.neg();
      return true;
    } catch (error) {
      if ((error as { code?: string }).code === 'INVALID_PUBLIC_KEY') return false;
      throw error;
    }
  }

  protected serialize(): Uint8Array {
    assert(!this.isInfinity(), 'the point at infinity has no coordinates');
    return ed25519.toX25519PublicKey(Point.bytesOf(this)).reverse();
  }
}
