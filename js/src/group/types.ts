import type { PublicKeyOptions } from '../api/types.js';
import type { Bytes } from '../bytes.js';

/**
 * Arithmetic modulo the group's order n, in constant time. A scalar is big-endian bytes as long as a
 * secret key, from 0 to n − 1. Any other is `INVALID_SECRET_KEY`.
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
  /** Any big-endian number of up to 160 bytes, modulo n. */
  reduce(bytes: Uint8Array): Bytes;
  /** A uniform nonzero scalar from the platform's CSPRNG. */
  random(): Bytes;
}

/**
 * The group of prime order on a curve. Its methods need no `this`.
 *
 * A point is SEC 1 bytes, validated in full, or the single byte 0 for infinity. Any other is
 * `INVALID_PUBLIC_KEY`. **Points that go in are public**: to pass a secret result back in may leak it.
 */
export interface Group {
  /** k·G, in constant time. */
  multiplyBase(scalar: Uint8Array, options?: PublicKeyOptions): Bytes;
  /** k·P, in constant time. */
  multiply(point: Uint8Array, scalar: Uint8Array, options?: PublicKeyOptions): Bytes;
  /** Σ kᵢ·Pᵢ, in constant time in the scalars. Only whether the result is infinity shows. */
  sum(
    points: readonly Uint8Array[],
    scalars: readonly Uint8Array[],
    options?: PublicKeyOptions,
  ): Bytes;
  /** The same sum, several times as fast, for **public** scalars. It has up to 1,000,000 terms. */
  sumVartime(
    points: readonly Uint8Array[],
    scalars: readonly Uint8Array[],
    options?: PublicKeyOptions,
  ): Bytes;
  /** P + Q. */
  add(p: Uint8Array, q: Uint8Array, options?: PublicKeyOptions): Bytes;
  /** P − Q. */
  subtract(p: Uint8Array, q: Uint8Array, options?: PublicKeyOptions): Bytes;
  /** −P. */
  negate(p: Uint8Array, options?: PublicKeyOptions): Bytes;
  /** Its scalars. */
  readonly scalars: Scalars;
}
