/// <reference lib="esnext.disposable" preserve="true" />
import type { Bytes } from '../bytes.js';
import type { CurveName } from '../names.js';

/** What is signed: bytes, or a string, which is taken as UTF-8 and never as hex. */
export type Message = Uint8Array | string;

type ShaSize = 1 | 224 | 256 | 384 | 512;

/** A hash. Letter case and a hyphen make no difference. */
export type HashName = `${'sha' | 'SHA'}${'' | '-'}${ShaSize}` | 'sm3' | 'SM3';

/**
 * An encoding of signatures: `compact` is r and s at fixed width (JWS, WebCrypto), `der` is ASN.1
 * (OpenSSL, X.509), and `recovered`, on prime ECDSA curves, is the recovery byte and then `compact`.
 */
export type SignatureFormat = 'compact' | 'der' | 'recovered';

/** A secret key and its uncompressed public key. */
export interface KeyPair {
  secretKey: Bytes;
  publicKey: Bytes;
}

/** How a public key is written. */
export interface PublicKeyOptions {
  /** Writes x and one bit of y. `false` by default, as in Node and WebCrypto. */
  readonly compressed?: boolean | undefined;
}

/** How a message becomes a digest. */
export interface HashOptions {
  /**
   * By default `sha256` for an order of up to 283 bits, `sha384` up to 409, else `sha512`.
   * `sm2` has `sm3` alone: any other always throws `UNSUPPORTED` there.
   */
  readonly hash?: HashName | undefined;
  /** The message is already the digest: bytes, exactly as many as `hash` gives. */
  readonly prehashed?: boolean | undefined;
}

/** The options of `verify`. */
export interface VerifyOptions extends HashOptions {
  /** `compact` by default. It is never guessed. `recovered` throws on `sm2` and binary curves. */
  readonly format?: SignatureFormat | undefined;
  /**
   * `sign` emits, and `verify` demands, the low s. `false` by default, but in `secp256k1.sign`.
   * On `sm2`, `true` always throws `UNSUPPORTED`.
   */
  readonly lowS?: boolean | undefined;
  /** The signer's ID on `sm2`, `1234567812345678` by default. Other curves throw for any. */
  readonly id?: Message | undefined;
}

/** The options of `sign`. */
export interface SignOptions extends VerifyOptions {
  /** Hedges the nonce (RFC 6979, 3.6) with these bytes, or if `true` with 32 from the CSPRNG. */
  readonly extraEntropy?: boolean | Uint8Array | undefined;
}

/** The options of `recoverPublicKey`. */
export interface RecoverOptions extends HashOptions, PublicKeyOptions {}

/** The same options, where in ECDSA the message may also be a digest of any hash. */
export type AnyDigest<Options> = Omit<Options, 'prehashed'> & {
  /** With `any`, a digest of 16 to 128 bytes. `hash` then picks only the nonce's HMAC. */
  readonly prehashed?: boolean | 'any' | undefined;
};

/** r and s apart, each unsigned and big-endian, of any length. */
export interface SignatureParts {
  readonly r: Uint8Array;
  readonly s: Uint8Array;
}

/** The options of `convertSignature`. */
export interface ConvertOptions {
  /** Gives the low s. `false` by default. On `sm2`, `true` always throws `UNSUPPORTED`. */
  readonly lowS?: boolean | undefined;
}

/** The options of `ecdh`. */
export interface EcdhOptions {
  /** Multiplies by the cofactor too: SP 800-56A's ECC CDH. `false` by default, as in OpenSSL. */
  readonly cofactor?: boolean | undefined;
}

/** The further option of the `Async` calls. */
export interface AsyncOptions {
  /** An abort rejects with its reason, starts no more work and wipes the copied inputs. */
  readonly signal?: AbortSignal | undefined;
}

/** The arguments of one `sign`. */
export type SignItem = readonly [message: Message, secretKey: Uint8Array];
/** The arguments of one `verify`. */
export type VerifyItem = readonly [signature: Uint8Array, message: Message, publicKey: Uint8Array];
/** The arguments of one `ecdh`. */
export type EcdhItem = readonly [secretKey: Uint8Array, publicKey: Uint8Array];

/** A validated public key with a table of its multiples, in memory that the garbage collector owns. */
export interface PreparedKey extends Disposable {
  /** `verify` for a digest of any hash. */
  verify(signature: Uint8Array, message: Message, options?: AnyDigest<VerifyOptions>): boolean;
  /** The curve's `verify` for this key. Throws `INVALID_ARGUMENT` once the key is disposed. */
  verify(signature: Uint8Array, message: Message, options?: VerifyOptions): boolean;
}

/** What computes for a curve. */
export interface Backend {
  /** The addon or WebAssembly. */
  name: 'native' | 'wasm';
  /** The kernels in use, such as `adx`, `avx512-ifma`, `simd128` or `portable`. */
  kernels: string[];
  /** Why Node is not on the addon, unless that was asked for. */
  fallbackReason?: string;
}

/** The lengths of a curve's values in bytes. */
export interface Lengths {
  readonly secretKey: number;
  /** Uncompressed. */
  readonly publicKey: number;
  readonly compressedPublicKey: number;
  /** In the `compact` format. */
  readonly signature: number;
  readonly sharedSecret: number;
}

/**
 * The domain parameters of y² = x³ + ax + b modulo p, or of y² + xy = x³ + ax² + b modulo the
 * polynomial `poly`, with the generator (gx, gy), its order n and the cofactor h.
 */
export type CurveParams = Readonly<
  ({ type: 'prime'; p: bigint } | { type: 'binary'; poly: bigint }) &
    Record<'a' | 'b' | 'gx' | 'gy' | 'n' | 'h', bigint>
>;

/** The calls on single values, which tuned curves and the lab's curves share. */
export interface Operations {
  /** A new key pair from the platform's CSPRNG. Throws `RANDOM_UNAVAILABLE` if that fails. */
  keygen(): KeyPair;
  /** The public key of a secret key, as a SEC 1 point. */
  getPublicKey(secretKey: Uint8Array, options?: PublicKeyOptions): Bytes;
  /** `sign` for a digest of any hash. */
  sign(message: Message, secretKey: Uint8Array, options?: AnyDigest<SignOptions>): Bytes;
  /** Hashes and signs a message: ECDSA with the nonce of RFC 6979, or on `sm2` the SM2 scheme. */
  sign(message: Message, secretKey: Uint8Array, options?: SignOptions): Bytes;
  /** `verify` for a digest of any hash. */
  verify(
    signature: Uint8Array,
    message: Message,
    publicKey: Uint8Array,
    options?: AnyDigest<VerifyOptions>,
  ): boolean;
  /** `false` for any wrong or malformed signature bytes. Throws for a bad key, option or type. */
  verify(
    signature: Uint8Array,
    message: Message,
    publicKey: Uint8Array,
    options?: VerifyOptions,
  ): boolean;
  /** The shared x-coordinate at full field length. Pass it through a key derivation function. */
  ecdh(secretKey: Uint8Array, publicKey: Uint8Array, options?: EcdhOptions): Bytes;
  /** Whether a value is a public key of this curve, in its prime-order subgroup. */
  isValidPublicKey(bytes: unknown): boolean;
  /** Whether a value is a secret key of this curve. */
  isValidSecretKey(bytes: unknown): boolean;
  /** Validates a public key and writes it again, uncompressed by default. */
  convertPublicKey(publicKey: Uint8Array, options?: PublicKeyOptions): Bytes;
  /** A signature from r and s apart, as SSH and cloud services give them. */
  convertSignature(
    signature: SignatureParts,
    from: 'parts',
    to: 'compact' | 'der',
    options?: ConvertOptions,
  ): Bytes;
  /** A signature from sloppy DER, which is `ber`, or with the low s. */
  convertSignature(
    signature: Uint8Array,
    from: SignatureFormat | 'ber',
    to: 'compact' | 'der',
    options?: ConvertOptions,
  ): Bytes;
  /** A signature in another format. Throws `INVALID_SIGNATURE` for a malformed one. */
  convertSignature(signature: Uint8Array, from: SignatureFormat, to: 'compact' | 'der'): Bytes;
  /** `recoverPublicKey` for a digest of any hash. */
  recoverPublicKey(
    signature: Uint8Array,
    message: Message,
    options?: AnyDigest<RecoverOptions>,
  ): Bytes;
  /**
   * The public key behind a `recovered` signature, on a prime ECDSA curve. Any message gives some
   * key, so compare the result with one that you trust.
   *
   * On `sm2` and on the binary curves it always throws `UNSUPPORTED`.
   */
  recoverPublicKey(signature: Uint8Array, message: Message, options?: RecoverOptions): Bytes;
  /**
   * The `recovered` form of a signature that came without an id, on a prime ECDSA curve. `lowS` lowers
   * its s. Throws `INVALID_SIGNATURE` if it does not verify.
   */
  addRecoveryId(
    signature: Uint8Array,
    message: Message,
    publicKey: Uint8Array,
    options?: AnyDigest<VerifyOptions>,
  ): Bytes;
  /** Loads the curve, and says what computes for it. */
  backend(): Backend;
  /** Compiles the curve without blocking and builds its tables, which first use does otherwise. */
  ready(): Promise<void>;
}

/**
 * A named curve on its tuned, constant-time path. Its methods need no `this`.
 *
 * @example
 * const { secretKey, publicKey } = p256.keygen();
 * const signature = p256.sign('hello', secretKey);
 * p256.verify(signature, 'hello', publicKey); // true
 */
export interface Curve extends Operations {
  /** The name that it is exported under. */
  readonly name: CurveName;
  /** What tells it from a curve of the lab. */
  readonly constantTime: true;
  /** The lengths of its values in bytes. */
  readonly lengths: Lengths;
  /** Its domain parameters, as the lab's `defineCurve` takes them. */
  readonly params: CurveParams;

  /** Validates a public key once and builds its table, for a key that verifies many signatures. */
  prepare(publicKey: Uint8Array): PreparedKey;

  /** `signEach` for a digest of any hash. */
  signEach(items: readonly SignItem[], options?: AnyDigest<SignOptions>): Bytes[];
  /** `sign` for each of up to 1,000,000 items. A bad item throws, and the error names its index. */
  signEach(items: readonly SignItem[], options?: SignOptions): Bytes[];
  /** `verifyEach` for a digest of any hash. */
  verifyEach(items: readonly VerifyItem[], options?: AnyDigest<VerifyOptions>): boolean[];
  /** `verify` for each item, and `false` for a bad public key. Test every element of the result. */
  verifyEach(items: readonly VerifyItem[], options?: VerifyOptions): boolean[];
  /** `ecdh` for each item, and `null` for a bad public key. */
  ecdhEach(items: readonly EcdhItem[], options?: EcdhOptions): (Bytes | null)[];

  /** `signEachAsync` for a digest of any hash. */
  signEachAsync(
    items: readonly SignItem[],
    options?: AnyDigest<SignOptions> & AsyncOptions,
  ): Promise<Bytes[]>;
  /** `signEach` without blocking the event loop. It copies its inputs first, and never throws. */
  signEachAsync(items: readonly SignItem[], options?: SignOptions & AsyncOptions): Promise<Bytes[]>;
  /** `verifyEachAsync` for a digest of any hash. */
  verifyEachAsync(
    items: readonly VerifyItem[],
    options?: AnyDigest<VerifyOptions> & AsyncOptions,
  ): Promise<boolean[]>;
  /** `verifyEach` without blocking the event loop. It copies its inputs first, and never throws. */
  verifyEachAsync(
    items: readonly VerifyItem[],
    options?: VerifyOptions & AsyncOptions,
  ): Promise<boolean[]>;
  /** `ecdhEach` without blocking the event loop. It copies its inputs first, and never throws. */
  ecdhEachAsync(
    items: readonly EcdhItem[],
    options?: EcdhOptions & AsyncOptions,
  ): Promise<(Bytes | null)[]>;
}
