// elliptic's `ec`: ECDSA and ECDH on a preset curve.
import BN from 'bn.js';
import { signWithNonce } from '../../src/group/ecdsa.js';
import { ShortCurve } from './curve.js';
import { type Hash, type HashName, nameOf } from './hashes.js';
import { type KeyOptions, KeyPair, type PublicInput } from './key-pair.js';
import { Point } from './point.js';
import { curves, type Preset } from './presets.js';
import { compactOf, Signature, type SignatureInput } from './signature.js';
import {
  assert,
  type Data,
  fit,
  type Numeric,
  numberToBytes,
  toBytes,
  unsupported,
} from './values.js';

export interface SignOptions {
  canonical?: boolean;
  pers?: Data;
  persEnc?: string;
  /** The nonce for each attempt. */
  k?: (attempt: number) => BN;
  msgBitLength?: number;
}

/** elliptic would ask `k` for ever. */
const MOST_ATTEMPTS = 1000;

export class EC {
  readonly curve: ShortCurve;
  readonly n: BN;
  readonly nh: BN;
  readonly g: Point;
  readonly hash: Hash;
  /** The hash of its nonces, if that is not the curve's own. */
  readonly #hashName?: HashName;

  constructor(given: string | Preset | { curve: Preset; hash?: Hash }) {
    assert(typeof given !== 'string' || Object.hasOwn(curves, given), `Unknown curve ${given}`);
    const options = typeof given === 'string' ? curves[given] : given;
    const preset = (options?.curve instanceof ShortCurve ? options : options?.curve) as Preset;
    if (!(preset?.curve instanceof ShortCurve)) throw unsupported('custom curves');
    this.curve = preset.curve;
    [this.n, this.nh, this.g] = [preset.n, preset.n.ushrn(1), preset.g];
    this.hash = options.hash ?? preset.hash;
    this.#hashName = this.hash === preset.hash ? undefined : nameOf(this.hash);
  }

  keyPair(options?: KeyOptions): KeyPair {
    return new KeyPair(this, options);
  }

  #own(key: KeyPair): KeyPair {
    assert(key.ec.curve === this.curve, 'the key is of another curve');
    return key;
  }

  keyFromPrivate(priv: Numeric | KeyPair, privEnc?: string | number): KeyPair {
    return priv instanceof KeyPair ? this.#own(priv) : new KeyPair(this, { priv, privEnc });
  }

  keyFromPublic(pub: PublicInput | KeyPair, pubEnc?: string): KeyPair {
    return pub instanceof KeyPair ? this.#own(pub) : new KeyPair(this, { pub, pubEnc });
  }

  genKeyPair(options?: { entropy?: unknown }): KeyPair {
    // There the entropy fixes the key, so to ignore it would lose its owner a key.
    if (options?.entropy)
      throw unsupported("genKeyPair's entropy: keep the key that elliptic derived");
    const { secretKey, publicKey } = this.curve.own.keygen();
    return KeyPair.of(this, secretKey, new Point(this.curve, publicKey, true));
  }

  /** The digest whose leftmost bits are e. */
  #digestOf(e: BN): Uint8Array {
    const { secretKey: length } = this.curve.own.lengths;
    return fit(
      numberToBytes(e.umod(this.n).ushln(8 * length - this.n.bitLength())),
      length,
    ) as Uint8Array;
  }

  /** A message as `prehashed: 'any'` takes it. Zeros before a short one do not change it. */
  #digest(message: Numeric, bitLength?: number): Uint8Array {
    const bytes = numberToBytes(message);
    if (typeof bitLength === 'number') {
      const e = new BN(bytes).ushrn(Math.max(0, bitLength - this.n.bitLength()));
      assert(e.bitLength() <= this.n.bitLength(), 'Can not sign message');
      return this.#digestOf(e);
    }
    return bytes.length < 16
      ? (fit(bytes, 16) as Uint8Array)
      : bytes.length > 128
        ? bytes.subarray(0, 128)
        : bytes;
  }

  sign(
    message: Numeric,
    key: Numeric | KeyPair,
    encoding?: string | SignOptions | null,
    given?: SignOptions,
  ): Signature {
    const isLast = typeof encoding === 'object' && encoding !== null;
    const { canonical, pers, persEnc, k, msgBitLength } = (isLast ? encoding : given) ?? {};
    const secretKey = KeyPair.secretOf(
      this.keyFromPrivate(key, isLast ? undefined : (encoding ?? undefined)),
    );
    const [{ own }, digest] = [this.curve, this.#digest(message, msgBitLength)];
    if (k) return this.#signWith(k, digest, secretKey, Boolean(canonical));
    const recovered = own.sign(digest, secretKey, {
      prehashed: 'any',
      format: 'recovered',
      hash: this.#hashName,
      lowS: Boolean(canonical),
      extraEntropy: pers ? toBytes(pers, persEnc) : false,
    });
    return new Signature(own, recovered);
  }

  #signWith(
    nonceOf: (attempt: number) => BN,
    digest: Uint8Array,
    secretKey: Uint8Array,
    isCanonical: boolean,
  ): Signature {
    const [{ own, group }, { n }] = [this.curve, this];
    assert(own.isValidSecretKey(secretKey), 'the private key is zero');
    const leftmost = (value: BN, bytes: number): BN =>
      value.ushrn(Math.max(0, 8 * bytes - n.bitLength()));
    const e = numberToBytes(leftmost(new BN(digest), digest.length));
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      // elliptic cuts even a nonce that is in range, which on P-521 leaves its highest bits zero.
      const given = new BN(nonceOf(attempt));
      const k = given.lt(n) ? given : leftmost(given, given.byteLength());
      if (k.cmpn(1) <= 0 || k.cmp(n.subn(1)) >= 0) continue;
      const nonce = this.curve.scalar(k);
      const recovered = signWithNonce(group, e, secretKey, nonce);
      nonce.fill(0);
      if (!recovered) continue;
      const signature = new Signature(own, recovered);
      if (!isCanonical || signature.s.lte(this.nh)) return signature;
      return Object.assign(signature, { s: n.sub(signature.s), recoveryParam: recovered[0] ^ 1 });
    }
    throw new Error('the option k gives no nonce that is in range');
  }

  verify(
    message: Numeric,
    signature: SignatureInput,
    key: PublicInput | KeyPair,
    encoding?: string,
    options?: SignOptions,
  ): boolean {
    const [{ own }, digest] = [this.curve, this.#digest(message, options?.msgBitLength)];
    const point = this.keyFromPublic(key, encoding).getPublic() as Point;
    const compact = compactOf(own, signature, 'hex');
    if (!compact || point.inf || !point.validate()) return false;
    return own.verify(compact, digest, Point.bytesOf(point), { prehashed: 'any' });
  }

  /** Here alone, a string is a decimal number, as it is to elliptic. */
  recoverPubKey(message: Numeric, signature: SignatureInput, id: number, encoding?: string): Point {
    assert((id & 3) === id, 'The recovery param is more than two bits');
    const isBytes = typeof message === 'object' && !BN.isBN(message);
    const digest = isBytes
      ? this.#digest(message)
      : this.#digestOf(new BN(numberToBytes(message, 10)));
    const compact = compactOf(this.curve.own, signature, encoding);
    assert(compact, 'r or s is out of range');
    const key = this.curve.own.recoverPublicKey(Uint8Array.of(id, ...compact), digest, {
      prehashed: 'any',
    });
    return new Point(this.curve, key, true);
  }

  getKeyRecoveryParam(
    message: Numeric,
    signature: SignatureInput,
    key: Point,
    encoding?: string,
  ): number {
    const known = (signature as { recoveryParam?: number | null }).recoveryParam;
    if (known != null) return known;
    const recovers = (id: number): boolean => {
      try {
        return this.recoverPubKey(message, signature, id, encoding).eq(key);
      } catch {
        return false;
      }
    };
    const id = [0, 1, 2, 3].find(recovers);
    assert(id !== undefined, 'Unable to find valid recovery factor');
    return id;
  }
}
