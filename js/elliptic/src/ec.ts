// elliptic's `ec`: ECDSA and ECDH on a preset curve.
import BN from 'bn.js';
import type { CurvecraftError } from 'curvecraft';
import { CHOSEN_NONCE } from '../../src/schemes/nonce.js';
import { Curve, Point } from './curve.js';
import { type EntropyOptions, scalarFrom } from './entropy.js';
import { HASHES, type Hash, type HashName, nameOf } from './hashes.js';
import { type KeyOptions, KeyPair, type PublicInput, type SignOptions } from './key-pair.js';
import { curves, type Preset } from './presets.js';
import { ShortCurve } from './short.js';
import { compactOf, halvesOf, Signature, type SignatureInput } from './signature.js';
import { assert, fit, type Numeric, numberToBytes, toBytes, unsupported } from './values.js';

/** elliptic would ask `k` for ever. */
const MOST_ATTEMPTS = 1000;

export class EC {
  // For `elliptic/lib/elliptic/ec/key` and `signature`.
  static readonly KeyPair = KeyPair;
  static readonly Signature = Signature;

  readonly curve: Curve;
  readonly n: BN;
  readonly nh: BN;
  readonly g: Point;
  readonly hash: Hash;
  readonly #hashName: HashName;

  constructor(given: string | Preset | { curve: Preset; hash?: Hash }) {
    assert(typeof given !== 'string' || Object.hasOwn(curves, given), `Unknown curve ${given}`);
    const options = typeof given === 'string' ? curves[given] : given;
    const preset = (options?.curve instanceof Curve ? options : options?.curve) as Preset;
    if (!(preset?.curve instanceof Curve)) throw unsupported('custom curves');
    if (preset.curve.type === 'edwards') throw unsupported('ec on ed25519: use eddsa');
    this.curve = preset.curve;
    [this.n, this.nh, this.g] = [preset.n, preset.n.ushrn(1), preset.g];
    this.hash = options.hash ?? preset.hash;
    this.#hashName = this.hash === preset.hash ? preset.hashName : nameOf(this.hash);
  }

  /** curvecraft's curve, for ECDSA. */
  get #own(): ShortCurve['own'] {
    assert(this.curve instanceof ShortCurve, 'Not supported on Montgomery curve');
    return this.curve.own;
  }

  keyPair(options?: KeyOptions): KeyPair {
    return new KeyPair(this, options);
  }

  keyFromPrivate(priv: Numeric | KeyPair, privEnc?: string | number): KeyPair {
    return KeyPair.fromPrivate(this, priv, privEnc);
  }

  keyFromPublic(pub: PublicInput | KeyPair, pubEnc?: string): KeyPair {
    return KeyPair.fromPublic(this, pub, pubEnc);
  }

  genKeyPair(options?: EntropyOptions): KeyPair {
    if (!options?.entropy) return KeyPair.of(this, ...this.curve.keygen());
    return KeyPair.of(this, scalarFrom(this.curve, HASHES[this.#hashName], options));
  }

  /** The digest whose leftmost bits are e. */
  #digestOf(e: BN): Uint8Array {
    const { secretKey: length } = this.#own.lengths;
    return fit(
      numberToBytes(e.umod(this.n).ushln(8 * length - this.n.bitLength())),
      length,
    ) as Uint8Array;
  }

  /** The number that a message of `bitLength` bits stands for. It may be more than n. */
  #leftmost(bytes: Uint8Array, bitLength: number): BN {
    return new BN(bytes).ushrn(Math.max(0, bitLength - this.n.bitLength()));
  }

  /** A message as `prehashed: 'any'` takes it. Zeros before a short one do not change it. */
  #digest(message: Numeric, bitLength?: number): Uint8Array {
    const bytes = numberToBytes(message);
    if (typeof bitLength === 'number') return this.#digestOf(this.#leftmost(bytes, bitLength));
    return bytes.length < 16 ? (fit(bytes, 16) as Uint8Array) : bytes.subarray(0, 128);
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
    if (typeof msgBitLength === 'number') {
      const e = this.#leftmost(numberToBytes(message), msgBitLength);
      assert(
        e.lt(this.n) || e.sub(this.n).byteLength() <= this.n.byteLength(),
        'Can not sign message',
      );
    }
    const digest = this.#digest(message, msgBitLength);
    const options = {
      prehashed: 'any',
      format: 'recovered',
      hash: this.#hashName,
      lowS: Boolean(canonical),
      extraEntropy: pers ? toBytes(pers, persEnc) : false,
    } as const;
    const sign = (how: typeof options) => this.#signatureOf(this.#own.sign(digest, secretKey, how));
    if (!k) return sign(options);
    return this.#tryNonces(k, (nonce) => sign(Object.assign({ [CHOSEN_NONCE]: nonce }, options)));
  }

  #signatureOf(recovered: Uint8Array): Signature {
    const parts = { ...halvesOf(recovered.subarray(1)), recoveryParam: recovered[0] };
    return new Signature(parts, undefined, this.#own);
  }

  /** Signs with the first of the caller's nonces that gives a signature. */
  #tryNonces(nonceOf: (attempt: number) => BN, sign: (nonce: Uint8Array) => Signature): Signature {
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      // elliptic cuts even a nonce that is in range, which on P-521 leaves its highest bits zero.
      const given = new BN(nonceOf(attempt));
      const k = given.lt(this.n)
        ? given
        : this.#leftmost(numberToBytes(given), 8 * given.byteLength());
      if (k.cmpn(1) <= 0 || k.cmp(this.n.subn(1)) >= 0) continue;
      const nonce = this.curve.scalar(k);
      try {
        return sign(nonce);
      } catch (error) {
        if ((error as CurvecraftError).reason !== 'unusable-nonce') throw error;
      } finally {
        nonce.fill(0);
      }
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
    const [own, digest] = [this.#own, this.#digest(message, options?.msgBitLength)];
    const point = this.keyFromPublic(key, encoding).getPublic() as Point;
    const compact = compactOf(own, signature, 'hex');
    if (!compact || point.isInfinity() || !point.validate()) return false;
    return own.verify(compact, digest, Point.bytesOf(point), { prehashed: 'any' });
  }

  /** Here alone, a string is a decimal number, as it is to elliptic. */
  recoverPubKey(message: Numeric, signature: SignatureInput, id: number, encoding?: string): Point {
    assert((id & 3) === id, 'The recovery param is more than two bits');
    const isBytes = typeof message === 'object' && !BN.isBN(message);
    const digest = isBytes
      ? this.#digest(message)
      : this.#digestOf(new BN(numberToBytes(message, 10)));
    const compact = compactOf(this.#own, signature, encoding);
    assert(compact, 'r or s is out of range');
    const key = this.#own.recoverPublicKey(Uint8Array.of(id, ...compact), digest, {
      prehashed: 'any',
    });
    return this.curve.wrap(key);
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
