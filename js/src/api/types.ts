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
  /**
   * The message is already the digest: bytes, exactly as many as `hash` gives. In ECDSA, `any` takes a
   * digest of 16 to 128 bytes from any hash, and `hash` then picks only the nonce's HMAC.
   */
  readonly prehashed?: boolean | 'any' | undefined;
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
  /**
   * `true` mixes random bytes into the nonce, and is the default on every curve but `secp256k1`.
   * `false` gives the deterministic signature of RFC 6979. Bytes are that RFC's additional data.
   */
  readonly extraEntropy?: boolean | Uint8Array | undefined;
}

/** The options of `recoverPublicKey`. */
export interface RecoverOptions extends HashOptions, PublicKeyOptions {}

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
/** The arguments of one `recoverPublicKey`. */
export type RecoverItem = readonly [signature: Uint8Array, message: Message];
/** The arguments of one `ecdh`. */
export type EcdhItem = readonly [secretKey: Uint8Array, publicKey: Uint8Array];

/** A validated public key with a table of its multiples, which `using` or the garbage collector lets go of. */
export interface Prepared<Options> extends Disposable {
  /** `verify` under this key. Throws `INVALID_ARGUMENT` once the key is disposed. */
  verify(signature: Uint8Array, message: Message, options?: Options): boolean;
  /** `verifyAsync` under this key. */
  verifyAsync(
    signature: Uint8Array,
    message: Message,
    options?: Options & AsyncOptions,
  ): Promise<boolean>;
}

/** A prepared key of ECDSA or SM2. */
export type PreparedKey = Prepared<VerifyOptions>;

/** A checked copy of a secret key, whose public key is derived once. Disposing of it wipes the copy. */
export interface Signer<Options = SignOptions> extends Disposable {
  /** What `getPublicKey` gives. Signing uses another copy, so a change to this one does no harm. */
  readonly publicKey: Bytes;
  /** `sign` under this key. Throws `INVALID_ARGUMENT` once the signer is disposed. */
  sign(message: Message, options?: Options): Bytes;
  /** `signAsync` under this key. */
  signAsync(message: Message, options?: Options & AsyncOptions): Promise<Bytes>;
}

/** The calls of a signature scheme whose `sign` takes the options `S`, and whose `verify` takes `V`. */
export interface Signatures<S, V> {
  /**
   * Hashes and signs a message of any length.
   *
   * @example
   * const signature = p256.sign('hello', secretKey);
   */
  sign(message: Message, secretKey: Uint8Array, options?: S): Bytes;
  /** Gives `false` for any wrong or malformed signature. Throws for a bad key, option or type. */
  verify(signature: Uint8Array, message: Message, publicKey: Uint8Array, options?: V): boolean;

  /**
   * `sign` without blocking the event loop. Calls that wait at the same time share batches. Like every
   * `Async` call, it copies its inputs before it returns, and rejects in place of throwing.
   *
   * @example
   * const signature = await p256.signAsync(token, secretKey);
   */
  signAsync(message: Message, secretKey: Uint8Array, options?: S & AsyncOptions): Promise<Bytes>;
  /** `verify` without blocking the event loop. Calls that wait at the same time share batches. */
  verifyAsync(
    signature: Uint8Array,
    message: Message,
    publicKey: Uint8Array,
    options?: V & AsyncOptions,
  ): Promise<boolean>;

  /**
   * Checks and copies a secret key that signs many messages. EdDSA, Schnorr and SM2 then sign about
   * twice as fast.
   *
   * @example
   * using signer = ed25519.signer(secretKey);
   * const signature = signer.sign('hello');
   */
  signer(secretKey: Uint8Array): Signer<S>;
  /** Validates a public key once and builds its table, for a key that verifies many signatures. */
  prepare(publicKey: Uint8Array): Prepared<V>;

  /** `sign` for each of up to 1,000,000 items. A bad item throws, and the error has its `index`. */
  signEach(items: readonly SignItem[], options?: S): Bytes[];
  /** `verify` for each item, and `false` for a bad public key. Test every element of the result. */
  verifyEach(items: readonly VerifyItem[], options?: V): boolean[];
  /** `signEach` without blocking the event loop. */
  signEachAsync(items: readonly SignItem[], options?: S & AsyncOptions): Promise<Bytes[]>;
  /** `verifyEach` without blocking the event loop. */
  verifyEachAsync(items: readonly VerifyItem[], options?: V & AsyncOptions): Promise<boolean[]>;
}

/** The calls of a key agreement that takes these options. */
export interface Agreement<Options> {
  /**
   * The shared secret. Pass it through a key derivation function before you use it as a key.
   *
   * @example
   * const shared = p256.ecdh(mySecretKey, theirPublicKey);
   */
  ecdh(secretKey: Uint8Array, publicKey: Uint8Array, options?: Options): Bytes;
  /** `ecdh` without blocking the event loop. Calls that wait at the same time share batches. */
  ecdhAsync(
    secretKey: Uint8Array,
    publicKey: Uint8Array,
    options?: Options & AsyncOptions,
  ): Promise<Bytes>;
  /** `ecdh` for each of up to 1,000,000 items, and `null` for a bad public key. */
  ecdhEach(items: readonly EcdhItem[], options?: Options): (Bytes | null)[];
  /** `ecdhEach` without blocking the event loop. */
  ecdhEachAsync(
    items: readonly EcdhItem[],
    options?: Options & AsyncOptions,
  ): Promise<(Bytes | null)[]>;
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

/** The calls of ECDSA and SM2. */
export interface DsaMembers extends Signatures<SignOptions, VerifyOptions> {
  /** A signature from r and s apart, as SSH and cloud services give them. */
  convertSignature(
    signature: SignatureParts,
    from: 'parts',
    to: 'compact' | 'der',
    options?: ConvertOptions,
  ): Bytes;
  /** A signature in another format. `ber` is sloppy DER. Throws `INVALID_SIGNATURE` for a malformed one. */
  convertSignature(
    signature: Uint8Array,
    from: SignatureFormat | 'ber',
    to: 'compact' | 'der',
    options?: ConvertOptions,
  ): Bytes;
  /**
   * The public key behind a `recovered` signature, on a prime ECDSA curve. Any message gives some
   * key, so compare the result with one that you trust.
   *
   * On `sm2` and on the binary curves it always throws `UNSUPPORTED`.
   */
  recoverPublicKey(signature: Uint8Array, message: Message, options?: RecoverOptions): Bytes;
  /** `recoverPublicKey` for each of up to 1,000,000 items, and `null` for a bad signature. */
  recoverEach(items: readonly RecoverItem[], options?: RecoverOptions): (Bytes | null)[];
  /** `recoverEach` without blocking the event loop. */
  recoverEachAsync(
    items: readonly RecoverItem[],
    options?: RecoverOptions & AsyncOptions,
  ): Promise<(Bytes | null)[]>;
  /**
   * The `recovered` form of a signature that came without an id, on a prime ECDSA curve. `lowS` lowers
   * its s. Throws `INVALID_SIGNATURE` if it does not verify.
   */
  addRecoveryId(
    signature: Uint8Array,
    message: Message,
    publicKey: Uint8Array,
    options?: VerifyOptions,
  ): Bytes;
}

/** The calls of a curve with SEC 1's keys. */
export interface Operations extends DsaMembers, Agreement<EcdhOptions> {
  /** A new key pair from the platform's CSPRNG. Throws `RANDOM_UNAVAILABLE` if that fails. */
  keygen(): KeyPair;
  /** The public key of a secret key, as a SEC 1 point. */
  getPublicKey(secretKey: Uint8Array, options?: PublicKeyOptions): Bytes;
  /** Whether a value is a public key of this curve, in its prime-order subgroup. */
  isValidPublicKey(bytes: unknown): boolean;
  /** Whether a value is a secret key of this curve. */
  isValidSecretKey(bytes: unknown): boolean;
  /** Validates a public key and writes it again, uncompressed by default. */
  convertPublicKey(publicKey: Uint8Array, options?: PublicKeyOptions): Bytes;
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
}
