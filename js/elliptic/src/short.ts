// elliptic's `ShortCurve` and its points, which are kept as uncompressed SEC 1, or 0 for infinity.
import BN from 'bn.js';
import type { Curve as Own } from 'curvecraft';
import { groupOf } from 'curvecraft/group';
import { Curve, decodeSec1, Point } from './curve.js';
import { assert, type Data, fit, type Numeric, numberToBytes } from './values.js';

const toBn = (value: bigint): BN => new BN(value.toString(16), 16);

export class ShortCurve extends Curve {
  readonly type = 'short';
  readonly a: BN;
  readonly b: BN;
  readonly g: Point;

  constructor(readonly own: Own) {
    const { p, n, a, b, gx, gy } = own.params as Own['params'] & { p: bigint };
    const red = BN.red(own.name === 'secp256k1' ? 'k256' : toBn(p));
    super(groupOf(own), 'be', toBn(p), toBn(n), red);
    [this.a, this.b] = [a, b].map((value) => toBn(value).toRed(red));
    this.g = this.point(toBn(gx), toBn(gy));
  }

  wrap(bytes: Uint8Array): Point {
    return new ShortPoint(this, bytes, true);
  }

  point(x: Numeric | null, y: Numeric | null): Point {
    if (x === null && y === null) return this.wrap(Uint8Array.of(0));
    const { sharedSecret: length, publicKey } = this.own.lengths;
    const bytes = new Uint8Array(publicKey);
    const [first, second] = [x, y].map((value) => fit(numberToBytes(value as Numeric), length));
    // One that is too long leaves zeros, which are on no curve.
    if (first && second) {
      bytes.set(first, 1);
      bytes.set(second, 1 + length);
      bytes[0] = 4;
    }
    return new ShortPoint(this, bytes, false);
  }

  pointFromX(x: Numeric, odd?: unknown): Point {
    const bytes = fit(numberToBytes(x), this.own.lengths.sharedSecret);
    assert(bytes, 'invalid point');
    try {
      return this.wrap(this.own.convertPublicKey(Uint8Array.of(odd ? 3 : 2, ...bytes)));
    } catch (error) {
      assert((error as { code?: string }).code !== 'INVALID_PUBLIC_KEY', 'invalid point');
      throw error;
    }
  }

  decodePoint(data: Data, encoding?: string): Point {
    return decodeSec1(this, data, encoding);
  }

  override keygen(): [Uint8Array, Point] {
    const { secretKey, publicKey } = this.own.keygen();
    return [secretKey, this.wrap(publicKey)];
  }

  derive(scalar: Uint8Array, point: Point): BN {
    const secret = this.own.ecdh(scalar, Point.bytesOf(point));
    const number = new BN(secret);
    secret.fill(0);
    return number;
  }
}

class ShortPoint extends Point {
  readonly type = 'affine';
  declare readonly curve: ShortCurve;

  get inf(): boolean {
    return this.isInfinity();
  }

  isInfinity(): boolean {
    return Point.bytesOf(this).length === 1;
  }

  getX(): BN {
    return new BN(this.serialize().subarray(1, this.curve.own.lengths.compressedPublicKey));
  }

  getY(): BN {
    return new BN(this.serialize().subarray(this.curve.own.lengths.compressedPublicKey));
  }

  protected isValid(): boolean {
    return this.curve.own.isValidPublicKey(Point.bytesOf(this));
  }

  protected serialize(): Uint8Array {
    assert(!this.isInfinity(), 'the point at infinity has no coordinates');
    return Point.bytesOf(this);
  }
}
