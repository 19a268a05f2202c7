// The public types of the schemes that not every curve has.
import type { Bytes } from '../bytes.js';
import type { Agreement, Backend, Curve, KeyPair, Message, Signatures } from './types.js';

/** What the schemes that are exports of their own all have. Their keys are bytes with no prefix. */
export interface RawKeyed<Name extends string> {
  /** The name that it is exported under. */
  readonly name: Name;
  /** What tells it from a curve of the lab. */
  readonly constantTime: true;
  /** A new key pair, from `crypto.getRandomValues`. */
  keygen(): KeyPair;
  /** The public key of a secret one. */
  getPublicKey(secretKey: Uint8Array): Bytes;
  /** Whether a value of any type is a public key that the other calls take by default. */
  isValidPublicKey(value: unknown): boolean;
  /** Whether a value of any type is a secret key. */
  isValidSecretKey(value: unknown): boolean;
  /** Compiles it without blocking, and builds its tables. */
  ready(): Promise<void>;
  /** What it runs on. */
  backend(): Backend;
}

/** The calls of a signature scheme with such keys. */
export interface RawSigning<S, V> extends Signatures<S, V> {
  /** The lengths of its values in bytes. */
  readonly lengths: Readonly<Record<'secretKey' | 'publicKey' | 'signature', number>>;
}

/** The options of a call that has none of its own. An empty type would let any through. */
interface NoOptions {
  readonly hash?: never;
}

/** The options of EdDSA's `sign` and `verify`. A signature passes only with those that made it. */
export interface EddsaOptions {
  /** What the signature is for, in at most 255 bytes. On `ed25519`, one that is not empty gives Ed25519ctx. */
  context?: string | Uint8Array | undefined;
  /** `ph` gives Ed25519ph or Ed448ph, which sign a digest of the message. */
  variant?: 'ph' | undefined;
  /** Whether the message is that digest already: 64 bytes of SHA-512 on `ed25519`, or of SHAKE256 on `ed448`. */
  prehashed?: boolean | undefined;
}

/**
 * Ed448 (RFC 8032). It refuses encodings that are not canonical, and public keys of small order.
 *
 * @example
 * const signature = ed448.sign('hello', secretKey, { context: 'greeting' });
 * ed448.verify(signature, 'hello', publicKey, { context: 'greeting' }); // true
 */
export interface Ed448 extends RawKeyed<'ed448'>, RawSigning<EddsaOptions, EddsaOptions> {}

/** The options of `ed25519.verify`. */
export interface Ed25519VerifyOptions extends EddsaOptions {
  /** Whose verdicts to give: libsodium's, which is the default, or those of ZIP 215. */
  rules?: 'strict' | 'zip215' | undefined;
}

/** Ed25519 (RFC 8032). A secret key is the seed, or libsodium's 64 bytes. */
export interface Ed25519
  extends RawKeyed<'ed25519'>,
    RawSigning<EddsaOptions, Ed25519VerifyOptions> {
  /** Whether a value of any type decodes to a point of the curve, as ZIP 215 and Solana decode it. */
  isPoint(value: unknown): boolean;
  /** The `x25519` public key, as libsodium gives it. The key must have the order n. */
  toX25519PublicKey(publicKey: Uint8Array): Bytes;
  /** The `x25519` secret key that belongs to it, as libsodium gives it. */
  toX25519SecretKey(secretKey: Uint8Array): Bytes;
}

/** The options of `schnorr.sign`. */
export interface SchnorrSignOptions {
  /** BIP 340's `aux_rand`: 32 bytes, or `false` for zeros. It is random by default. */
  extraEntropy?: boolean | Uint8Array | undefined;
}

/** Schnorr signatures on secp256k1 (BIP 340), as Taproot and Nostr use them. */
export interface Schnorr extends RawKeyed<'schnorr'>, RawSigning<SchnorrSignOptions, NoOptions> {}

/** A function of RFC 7748. It refuses a public key of small order, which would give zeros. */
export interface Xdh<Name extends string> extends RawKeyed<Name>, Agreement<NoOptions> {
  /** The lengths of its values in bytes. */
  readonly lengths: Readonly<Record<'secretKey' | 'publicKey' | 'sharedSecret', number>>;
}

/** X25519, whose keys and shared secrets have 32 bytes. */
export interface X25519 extends Xdh<'x25519'> {}

/** X448, whose keys and shared secrets have 56 bytes. */
export interface X448 extends Xdh<'x448'> {}

/** The options of `sm2.encrypt` and `sm2.decrypt`. */
export interface Sm2EncryptionOptions {
  /** The order of a ciphertext's parts: the standard's, which is the default, its draft's, or OpenSSL's. */
  format?: 'c1c3c2' | 'c1c2c3' | 'der' | undefined;
}

/** SM2 encryption (GB/T 32918.4). */
export interface Sm2Encryption {
  /** A new ciphertext of a message of 1 byte to 16 MiB. */
  encrypt(message: Message, publicKey: Uint8Array, options?: Sm2EncryptionOptions): Bytes;
  /** The message. Throws `DECRYPTION_FAILED` for a ciphertext that is damaged or for another key. */
  decrypt(ciphertext: Uint8Array, secretKey: Uint8Array, options?: Sm2EncryptionOptions): Bytes;
}

/** What one side knows in SM2's key exchange. */
export interface Sm2ExchangeOptions {
  /** The initiator speaks first, and is the standard's A. */
  role: 'initiator' | 'responder';
  secretKey: Uint8Array;
  /** From a key pair that was made for this exchange alone. */
  ephemeralSecretKey: Uint8Array;
  peerPublicKey: Uint8Array;
  peerEphemeralPublicKey: Uint8Array;
  /** This side's ID. It is `1234567812345678` by default, as in `sign`. */
  id?: string | Uint8Array | undefined;
  /** The peer's ID, with the same default. */
  peerId?: string | Uint8Array | undefined;
  /** The length of the key in bytes, up to 1 MiB. */
  length: number;
}

/** What that side gets. */
export interface Sm2ExchangeResult {
  readonly key: Bytes;
  /** The tag to send. */
  readonly confirmation: Bytes;
  /** The tag to expect. Compare it in constant time. */
  readonly peerConfirmation: Bytes;
}

/** SM2 key exchange (GB/T 32918.3). */
export interface Sm2KeyExchange {
  /**
   * The key that both sides agree on, and the tags by which they confirm it.
   *
   * @example
   * const { key, confirmation, peerConfirmation } = sm2.keyExchange({
   *   role: 'initiator', secretKey, ephemeralSecretKey, peerPublicKey, peerEphemeralPublicKey, length: 16,
   * });
   */
  keyExchange(options: Sm2ExchangeOptions): Sm2ExchangeResult;
}

/** The curve `sm2`, which also encrypts, and has a key exchange of its own. */
export interface Sm2 extends Curve, Sm2Encryption, Sm2KeyExchange {}
