import type { LazyCore } from '../backend/core.js';
import { CurvecraftError, type ErrorCode } from '../errors.js';
import type { Lengths } from './types.js';

/** By its number, the code and the reason of each fault that only some schemes have. */
export type Faults = Readonly<Record<number, [ErrorCode, string]>>;

/** The way to the core that computes for a curve. */
export interface Port {
  /** The curve's name in error messages. */
  readonly name: string;
  /** The bytes that begin each request, and tell the core which curve is meant. */
  readonly header: Uint8Array;
  readonly core: LazyCore;
  /** The length of its order, on which the cost of an operation depends. */
  readonly orderBits: number;
  readonly faults?: Faults;
}

/** What the calls need to be told about a curve with SEC 1's keys. */
export interface Definition {
  readonly name: string;
  readonly params: { readonly n: bigint } & (
    | { readonly type: 'prime' | 'edwards'; readonly p: bigint }
    | { readonly type: 'binary'; readonly poly: bigint }
  );
  /** Whether `sign` gives the low s by default. */
  readonly lowS?: boolean;
  /** Whether n − 1 is no secret key. */
  readonly excludesMinusOne?: boolean;
}

/** Such a curve as the calls see it. */
export interface Domain extends Definition, Port {
  readonly lengths: Lengths;
}

/** Works out the sizes of a curve. */
export function createDomain(definition: Definition, header: Uint8Array, core: LazyCore): Domain {
  const { params } = definition;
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
  return { ...definition, header, core, orderBits, lengths };
}

/** The error for something that a curve does not do. */
export function unsupported({ name }: Port, what: string): CurvecraftError {
  return new CurvecraftError('UNSUPPORTED', `${name} ${what}`);
}
