// elliptic's `ShortCurve`: a curve's numbers, and the ways to make its points.
import BN from 'bn.js';
import type { Curve } from 'curvecraft';
import { type Group, groupOf } from 'curvecraft/group';
import { Point } from './point.js';
import {
  assert,
  type Data,
  fit,
  type Numeric,
  numberToBytes,
  refusing,
  toBytes,
} from './values.js';

const toBn = (value: bigint): BN => new BN(value.toString(16), 16);

export class ShortCurve {
  readonly type = 'short';
  readonly p: BN;
  readonly n: BN;
  /** bn.js's arithmetic modulo p, in which `a`, `b` and a point's `x` and `y` are given. */
  readonly red: ReturnType<typeof BN.red>;
  readonly a: BN;
  readonly b: BN;
  readonly g: Point;
  readonly group: Group;
  readonly jpoint = refusing('Jacobian points');
  readonly pointFromJSON = refusing('pointFromJSON');

  constructor(readonly own: Curve) {
    const { p, n, a, b, gx, gy } = own.params as Curve['params'] & { p: bigint };
    [this.p, this.n, this.group] = [toBn(p), toBn(n), groupOf(own)];
    this.red = BN.red(own.name === 'secp256k1' ? 'k256' : this.p);
    [this.a, this.b] = [a, b].map((value) => toBn(value).toRed(this.red));
    this.g = this.point(toBn(gx), toBn(gy));
  }

  /** The point (x, y), which `validate` may yet refuse. Two nulls give infinity. */
  point(x: Numeric | null, y: Numeric | null): Point {
    if (x === null && y === null) return new Point(this, Uint8Array.of(0), true);
    const { sharedSecret: length, publicKey } = this.own.lengths;
    const bytes = new Uint8Array(publicKey);
    const [first, second] = [x, y].map((value) => fit(numberToBytes(value as Numeric), length));
    // One that is too long leaves zeros, which are on no curve.
    if (first && second) bytes.set([4, ...first, ...second]);
    return new Point(this, bytes, false);
  }

  pointFromX(x: Numeric, odd?: unknown): Point {
    const bytes = fit(numberToBytes(x), this.own.lengths.sharedSecret);
    assert(bytes, 'invalid point');
    return this.decodePoint([odd ? 3 : 2, ...bytes]);
  }

  decodePoint(data: Data, encoding?: string): Point {
    const bytes = toBytes(data, encoding);
    const { publicKey, compressedPublicKey } = this.own.lengths;
    if (bytes.length === publicKey && [4, 6, 7].includes(bytes[0])) {
      assert(bytes[0] === 4 || bytes[0] % 2 === bytes[publicKey - 1] % 2);
      return new Point(this, new Uint8Array(bytes).fill(4, 0, 1), false);
    }
    assert(
      bytes.length === compressedPublicKey && [2, 3].includes(bytes[0]),
      'Unknown point format',
    );
    try {
      return new Point(this, this.own.convertPublicKey(bytes), true);
    } catch (error) {
      assert((error as { code?: string }).code !== 'INVALID_PUBLIC_KEY', 'invalid point');
      throw error;
    }
  }

  validate(point: Point): boolean {
    return point.validate();
  }

  /** Any number modulo n, as a scalar of the group. */
  scalar(value: Numeric, base?: string | number): Uint8Array {
    const isLong = BN.isBN(value) && (value.isNeg() || value.byteLength() > 160);
    return this.group.scalars.reduce(numberToBytes(isLong ? value.umod(this.n) : value, base));
  }
}
