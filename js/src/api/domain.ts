import type { LazyCore } from '../backend/core.js';
import { CurvecraftError } from '../errors.js';
import type { Frame } from '../wire/frame.js';
import type { Reader } from '../wire/reader.js';
import type { Lengths } from './types.js';

/** Where requests go: a service of the core, and within it a curve. */
export interface Endpoint {
  readonly core: LazyCore;
  /** The curve's name in error messages. */
  readonly name?: string;
  /** Writes what begins each request, and tells the core which curve is meant. */
  writeContext?(frame: Frame): void;
  /** Reads what begins each answer. */
  readContext?(reader: Reader): void;
}

/** A curve as its schemes see it. */
export interface Domain<Name extends string = string> extends Endpoint {
  readonly name: Name;
  /** The length of its order, on which the cost of an operation depends. */
  readonly orderBits: number;
  /** Whether n − 1 is no secret key. */
  readonly excludesMinusOne?: boolean | undefined;
}

/** What is known of a curve with SEC 1's keys. */
export interface Definition {
  readonly name: string;
  readonly params: { readonly n: bigint } & (
    | { readonly type: 'prime' | 'edwards'; readonly p: bigint }
    | { readonly type: 'binary'; readonly poly: bigint }
  );
  /** Whether `sign` gives the low s by default. */
  readonly lowS?: boolean | undefined;
  /** Whether `sign` does not hedge by default. */
  readonly isDeterministic?: boolean | undefined;
  readonly excludesMinusOne?: boolean | undefined;
}

/** Such a curve as its schemes see it. */
export interface Sec1Domain extends Domain, Definition {
  readonly lengths: Lengths;
}

/** A group on an Edwards curve, whose points and scalars have one length and one form. */
export interface EdwardsDomain<Name extends string = string> extends Domain<Name> {
  readonly length: number;
}

/** What is behind each curve and each group that the package has given out. */
export const domains: WeakMap<object, Sec1Domain | EdwardsDomain> = /* @__PURE__ */ new WeakMap();

/** The curve in this row of `core/curves.json`. */
export function onRow(row: number, core: LazyCore): Endpoint {
  return { core, writeContext: (frame) => frame.byte(row) };
}

/** Works out the sizes of a curve. */
export function sec1Domain(definition: Definition, endpoint: Endpoint): Sec1Domain {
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
  return { ...endpoint, ...definition, orderBits, lengths };
}

/** The error for something that a curve does not do. */
export function unsupported({ name }: Pick<Domain, 'name'>, what: string): CurvecraftError {
  return new CurvecraftError('UNSUPPORTED', `${name} ${what}`);
}
