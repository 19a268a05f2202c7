// elliptic's ECDSA and ECDH key. Its secret is bytes, and becomes a number only when asked for.
import BN from 'bn.js';
import type { EC, SignOptions } from './ec.js';
import { Point } from './point.js';
import type { Signature, SignatureInput } from './signature.js';
import { assert, type Data, type Numeric } from './values.js';

/** A public key: SEC 1 bytes, a point, or its coordinates. */
export type PublicInput = Data | Point | { x: Numeric; y: Numeric };

export interface KeyOptions {
  priv?: Numeric;
  privEnc?: string | number;
  pub?: PublicInput;
  pubEnc?: string;
}

export class KeyPair {
  pub: Point | null = null;
  #secretKey?: Uint8Array;

  constructor(
    readonly ec: EC,
    { priv, privEnc, pub, pubEnc }: KeyOptions = {},
  ) {
    if (priv) this._importPrivate(priv, privEnc);
    if (pub) this._importPublic(pub, pubEnc);
  }

  /** A pair that is known to be sound. It keeps `secretKey`. */
  static of(ec: EC, secretKey: Uint8Array, point: Point): KeyPair {
    const key = new KeyPair(ec);
    [key.#secretKey, key.pub] = [secretKey, point];
    return key;
  }

  static secretOf(key: KeyPair): Uint8Array {
    assert(key.#secretKey, 'this key pair has no private key');
    return key.#secretKey;
  }

  get priv(): BN | null {
    return this.#secretKey ? new BN(this.#secretKey) : null;
  }

  set priv(value: BN | null) {
    this.#secretKey = value ? this.ec.curve.scalar(value) : undefined;
  }

  /** Unlike elliptic's, it drops a public key that belonged to the secret before. */
  _importPrivate(value: Numeric, encoding?: string | number): void {
    if (this.#secretKey) this.pub = null;
    this.#secretKey = this.ec.curve.scalar(value, encoding || 16);
  }

  _importPublic(value: PublicInput, encoding?: string): void {
    const { curve } = this.ec;
    if (value instanceof Point) {
      assert(value.curve === curve, 'the point is of another curve');
      this.pub = value;
    } else if (typeof value === 'object' && ('x' in value || 'y' in value)) {
      const { x, y } = value as { x?: Numeric; y?: Numeric };
      assert(x && y, 'Need both x and y coordinate');
      this.pub = curve.point(x, y);
    } else this.pub = curve.decodePoint(value, encoding);
  }

  validate(): { result: boolean; reason: string | null } {
    const point = this.getPublic() as Point;
    const reason = point.inf
      ? 'Invalid public key'
      : point.validate()
        ? null
        : 'Public key is not a point';
    return { result: !reason, reason };
  }

  /** The point, or its encoding if one is given, which may come first. */
  getPublic(compact?: unknown, encoding?: unknown): Point | string | number[] {
    if (typeof compact === 'string') return this.getPublic(null, compact);
    this.pub ??= this.ec.g.mul(KeyPair.secretOf(this));
    return encoding ? this.pub.encode(encoding as string, compact) : this.pub;
  }

  getPrivate(encoding?: string): BN | string | null {
    return encoding === 'hex' ? new BN(KeyPair.secretOf(this)).toString(16, 2) : this.priv;
  }

  derive(other: Point): BN {
    assert(other.curve === this.ec.curve && other.validate(), 'public point not validated');
    const secret = this.ec.curve.own.ecdh(KeyPair.secretOf(this), Point.bytesOf(other));
    const number = new BN(secret);
    secret.fill(0);
    return number;
  }

  sign(digest: Numeric, encoding?: string | SignOptions, options?: SignOptions): Signature {
    return this.ec.sign(digest, this, encoding, options);
  }

  verify(digest: Numeric, signature: SignatureInput, options?: SignOptions): boolean {
    return this.ec.verify(digest, signature, this, undefined, options);
  }

  /** Unlike elliptic's, it does not show the secret. */
  inspect(): string {
    return `<Key pub: ${this.pub?.inspect()} >`;
  }
}
