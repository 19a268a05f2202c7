// The public types of groups.
import type { Bytes } from '../bytes.js';
import type { Backend, Message, PublicKeyOptions } from './types.js';

/**
 * Arithmetic modulo the group's order n, in constant time. A scalar is from 0 to n − 1, and any
 * other is `INVALID_SECRET_KEY`. Its bytes are as long as a secret key. They are big-endian, except on
 * `ed25519`, `ed448` and `ristretto255`.
 */
export interface Scalars {
  /** a + b. */
  add(a: Uint8Array, b: Uint8Array): Bytes;
  /** a − b. */
  subtract(a: Uint8Array, b: Uint8Array): Bytes;
  /** a·b. */
  multiply(a: Uint8Array, b: Uint8Array): Bytes;
  /** −a. */
  negate(a: Uint8Array): Bytes;
  /** 1/a. Throws `INVALID_SECRET_KEY` for zero. */
  invert(a: Uint8Array): Bytes;
  /** Any number of up to 160 bytes, in a scalar's byte order, modulo n. */
  reduce(bytes: Uint8Array): Bytes;
  /** A uniform nonzero scalar from the platform's CSPRNG. */
  random(): Bytes;
}

/** The options of hashing to a group. */
export interface HashToGroupOptions {
  /** The domain separation tag, of 1 to 8,191 bytes. It names your protocol, its version and the use. */
  readonly dst: Uint8Array | string;
}

/**
 * The group of prime order on a curve. Its methods need no `this`, and all but `sumVartime` are
 * constant time in their points, scalars and messages.
 *
 * A point is SEC 1 bytes, validated in full, or the single byte 0 for infinity. Any other is
 * `INVALID_PUBLIC_KEY`. `Form` is the options of a call that returns a point.
 */
export interface Group<Form = PublicKeyOptions> {
  /** The name of its curve, or `ristretto255`. */
  readonly name: string;
  /** k·G. */
  multiplyBase(scalar: Uint8Array, options?: Form): Bytes;
  /** k·P. */
  multiply(point: Uint8Array, scalar: Uint8Array, options?: Form): Bytes;
  /** Σ kᵢ·Pᵢ, of up to 1,000,000 terms. */
  sum(points: readonly Uint8Array[], scalars: readonly Uint8Array[], options?: Form): Bytes;
  /** The same sum, several times as fast, for **public** points and scalars. */
  sumVartime(points: readonly Uint8Array[], scalars: readonly Uint8Array[], options?: Form): Bytes;
  /** P + Q. */
  add(p: Uint8Array, q: Uint8Array, options?: Form): Bytes;
  /** P − Q. */
  subtract(p: Uint8Array, q: Uint8Array, options?: Form): Bytes;
  /** −P. */
  negate(p: Uint8Array, options?: Form): Bytes;
  /**
   * A point whose logarithm nobody knows, by the curve's `RO_` suite of RFC 9380. A curve that has none
   * throws `UNSUPPORTED`.
   *
   * @example
   * const point = groupOf(p256).hashToCurve('a password', { dst: 'MyApp-V1-P256' });
   */
  hashToCurve(message: Message, options: HashToGroupOptions & Form): Bytes;
  /** The same by the `NU_` suite, which is quicker but reaches only some points. Not on `ristretto255`. */
  encodeToCurve(message: Message, options: HashToGroupOptions & Form): Bytes;
  /** A uniform scalar, on the groups that have `hashToCurve`. */
  hashToScalar(message: Message, options: HashToGroupOptions): Bytes;
  /** Its scalars. */
  readonly scalars: Scalars;
  /** Compiles it without blocking, and builds its tables. */
  ready(): Promise<void>;
  /** What it runs on. */
  backend(): Backend;
}

/**
 * The group of `ed25519` or `ed448`, or `ristretto255`. Every point has the one encoding of its RFC,
 * the identity too, so there is no option `compressed`.
 */
export type EdwardsGroup = Group<{ readonly compressed?: never }>;
