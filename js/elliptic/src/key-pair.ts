// elliptic's ECDSA and ECDH key. Its secret is bytes, and becomes a number only when asked for.
import BN from 'bn.js';
import { type Curve, Point } from './curve.js';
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

export interface SignOptions {
  canonical?: boolean;
  pers?: Data;
  persEnc?: string;
  /** The nonce for each attempt. */
  k?: (attempt: number) => BN;
  msgBitLength?: number;
}

/** What a key needs of the `ec` that made it. */
export interface Ecdsa {
  readonly curve: Curve;
  sign(
    digest: Numeric,
    key: KeyPair,
    encoding?: string | SignOptions,
    options?: SignOptions,
  ): Signature;
  verify(
    digest: Numeric,
    signature: SignatureInput,
    key: KeyPair,
    encoding?: string,
    options?: SignOptions,
  ): boolean;
}

export class KeyPair {
  pub: Point | null = null;
  #secretKey?: Uint8Array;

  constructor(
    readonly ec: Ecdsa,
    { priv, privEnc, pub, pubEnc }: KeyOptions = {},
  ) {
    if (priv) this._importPrivate(priv, privEnc);
    if (pub) this._importPublic(pub, pubEnc);
  }

  static fromPrivate(ec: Ecdsa, priv: Numeric | KeyPair, privEnc?: string | number): KeyPair {
    return priv instanceof KeyPair ? priv.#on(ec) : new KeyPair(ec, { priv, privEnc });
  }

  static fromPublic(ec: Ecdsa, pub: PublicInput | KeyPair, pubEnc?: string): KeyPair {
    return pub instanceof KeyPair ? pub.#on(ec) : new KeyPair(ec, { pub, pubEnc });
  }

  #on({ curve }: Ecdsa): KeyPair {
    assert(this.ec.curve === curve, 'the key is of another curve');
    return this;
  }

  /** A pair that is known to be sound. It keeps `secretKey`. */
  static of(ec: Ecdsa, secretKey: Uint8Array, point: Point | null = null): KeyPair {
    const key = new KeyPair(ec);
    [key.#secretKey, key.pub] = [secretKey, point];
    return key;
  }

  static secretOf(key: KeyPair): Uint8Array {
    assert(key.#secretKey, 'this key pair has no private key');
    return key.#secretKey;
  }

  get priv(): BN | null {
    return this.#secretKey ? new BN(this.#secretKey, this.ec.curve.endian) : null;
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
      assert(x && (y || curve.type === 'mont'), 'Need both x and y coordinate');
      this.pub = curve.point(x, y ?? null);
    } else this.pub = curve.decodePoint(value, encoding);
  }

  validate(): { result: boolean; reason: string | null } {
    const point = this.getPublic() as Point;
    const reason = point.isInfinity()
      ? 'Invalid public key'
      : point.validate()
        ? null
        : 'Public key is not a point';
    return { result: !reason, reason };
  }

  /** The point, or its encoding if one is given, which may come first. */
  getPublic(compact?: unknown, encoding?: unknown): Point | string | number[] {
    if (typeof compact === 'string') return this.getPublic(null, compact);
    const { curve } = this.ec;
    this.pub ??= curve.wrap(curve.group.multiplyBase(KeyPair.secretOf(this)));
    return encoding ? this.pub.encode(encoding as string, compact) : this.pub;
  }

  getPrivate(encoding?: string): BN | string | null {
    if (encoding !== 'hex') return this.priv;
    return new BN(KeyPair.secretOf(this), this.ec.curve.endian).toString(16, 2);
  }

  derive(other: Point): BN {
    assert(other.curve === this.ec.curve && other.validate(), 'public point not validated');
    return this.ec.curve.derive(KeyPair.secretOf(this), other);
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
