import type { LazyCore } from '../backend/core.js';
import type { Lengths } from './types.js';

/** What the calls need to be told about a curve. */
export interface Definition {
  /** Its name in error messages. */
  readonly name: string;
  readonly params: { readonly n: bigint } & (
    | { readonly type: 'prime' | 'edwards'; readonly p: bigint }
    | { readonly type: 'binary'; readonly poly: bigint }
  );
  /** `ecdsa` by default. */
  readonly scheme?: 'ecdsa' | 'sm2';
  /** Whether `sign` gives the low s by default. */
  readonly lowS?: boolean;
}

/** A curve as the calls see it. */
export interface Domain {
  readonly name: string;
  readonly type: 'prime' | 'binary' | 'edwards';
  readonly isSm2: boolean;
  readonly lowS: boolean;
  readonly orderBits: number;
  readonly lengths: Lengths;
}

/** The way to the core that computes for a curve. */
export interface Port {
  /** The bytes that begin each request, and tell the core which curve is meant. */
  readonly header: Uint8Array;
  readonly core: LazyCore;
}

/** Works out the sizes of a curve. */
export function createDomain({ name, params, scheme, lowS = false }: Definition): Domain {
  const bits = (value: bigint): number => value.toString(2).length;
  const orderBits = bits(params.n);
  const scalar = Math.ceil(orderBits / 8);
  const field = Math.ceil((params.type === 'binary' ? bits(params.poly) - 1 : bits(params.p)) / 8);
  const lengths = Object.freeze({
    secretKey: scalar,
    publicKey: 1 + 2 * field,
    compressedPublicKey: 1 + field,
    signature: 2 * scalar,
    sharedSecret: field,
  });
  return { name, type: params.type, isSm2: scheme === 'sm2', lowS, orderBits, lengths };
}
