// What a benchmark asks of a library.
import type { Sm2ExchangeOptions } from '../api/scheme-types.js';
import type { Soon } from './stopwatch.js';

/** A key pair in a library's own types. */
export interface Keys<Secret = Uint8Array, Public = Secret> {
  readonly secretKey: Secret;
  readonly publicKey: Public;
}

/**
 * A library's calls on one curve, with the arguments of ours: any curve of this package is a
 * `Library` as it is. A library whose values are not our bytes converts them off the clock, by the
 * members that begin with `import` and `export`.
 */
export interface Library<Secret = unknown, Public = unknown> {
  keygen?(): Soon<Keys<Secret, Public>>;
  /** A faster way to a key pair that the other calls do not take. */
  rawKeygen?(): Soon<Keys<unknown>>;
  sign?(message: Uint8Array, secretKey: Secret): unknown;
  verify?(signature: unknown, message: Uint8Array, publicKey: Public): Soon<boolean>;
  ecdh?(secretKey: Secret, publicKey: Public): unknown;
  encrypt?(message: Uint8Array, publicKey: Public): Uint8Array;
  decrypt?(ciphertext: Uint8Array, secretKey: Secret): Uint8Array;
  keyExchange?(side: Sm2ExchangeOptions): { readonly key: Uint8Array };
  prepare?(publicKey: Public): { verify(signature: unknown, message: Uint8Array): boolean };
  signEach?(items: readonly unknown[]): unknown[];
  verifyEach?(items: readonly unknown[]): unknown[];
  ecdhEach?(items: readonly unknown[]): unknown[];

  /** The calls that `withGroup` adds. Their points are compressed, and their tag is `DST`. */
  hashToCurve?(message: Uint8Array): Uint8Array;
  hashToScalar?(message: Uint8Array): Uint8Array;
  multiply?(point: Uint8Array, scalar: Uint8Array): Uint8Array;
  blindEvaluate?(blinded: Uint8Array, secretKey: Uint8Array): Uint8Array;
  /** Its items share their key. */
  blindEvaluateEach?(items: readonly unknown[]): unknown[];

  /** Whether it gains from having many calls in flight, as it then has against an `Each` call. */
  readonly isConcurrent?: boolean;
  importKeys?(keys: Keys, use: 'sign' | 'ecdh'): Soon<Keys<Secret, Public>>;
  exportKeys?(keys: Keys<unknown>): Soon<Keys>;
  importSignature?(signature: Uint8Array): unknown;
  exportSignature?(signature: unknown): Uint8Array;
  exportSecret?(sharedSecret: unknown): Uint8Array;
}

/** A curve or a scheme of this package, tuned or from the lab. It makes the inputs, and is the judge. */
export interface Subject extends Library {
  readonly name: string;
  readonly lengths: { readonly secretKey: number };
  getPublicKey(secretKey: Uint8Array): Uint8Array;
  isValidSecretKey(value: unknown): boolean;
}

/** A library once it is known to have the calls at hand. */
export type Able<L extends Library = Library> = L &
  Required<Omit<Library, 'rawKeygen' | 'isConcurrent' | `${'im' | 'ex'}port${string}`>>;
