import type { KeyPair, Message } from '../api/types.js';
import type { Bytes } from '../bytes.js';

/** `voprf` adds a proof that the server used its key. `poprf` adds a public `info` to that. */
export type OprfMode = 'oprf' | 'voprf' | 'poprf';

/** What a client makes of an input. */
export interface Blinded {
  /** A secret, which the client keeps for `finalize`. */
  blind: Bytes;
  /** The element to send to the server. */
  blinded: Bytes;
}

/** What a server answers. */
export interface Evaluation<Mode extends OprfMode = OprfMode> {
  /** An element for each blinded one, in the same order. */
  evaluated: Bytes[];
  /** One proof for the whole list, in the modes that have proofs. */
  proof: Mode extends 'oprf' ? undefined : Bytes;
}

/** One input, with what `blind` gave for it and what the server answered. */
export interface FinalizeItem {
  readonly input: Message;
  readonly blind: Uint8Array;
  readonly blinded: Uint8Array;
  readonly evaluated: Uint8Array;
}

/** The options of a server's calls. */
export interface OprfOptions<Mode extends OprfMode = OprfMode> {
  /** In the mode `poprf`, a public input of up to 65,535 bytes. It is empty by default. */
  readonly info?: (Mode extends 'poprf' ? Message : never) | undefined;
}

/** The options of `finalize`. */
export interface FinalizeOptions<Mode extends OprfMode = OprfMode> extends OprfOptions<Mode> {
  /** The server's public key, which the modes with proofs need. */
  readonly publicKey?: (Mode extends 'oprf' ? never : Uint8Array) | undefined;
  /** The server's proof for these items, likewise. */
  readonly proof?: (Mode extends 'oprf' ? never : Uint8Array) | undefined;
}

/**
 * An oblivious pseudorandom function of RFC 9497. Its methods need no `this`. An input has at most
 * 65,535 bytes, and a list has 1 to 65,535 elements.
 */
export interface Oprf<Mode extends OprfMode = OprfMode> {
  /** A new key pair for a server, from `crypto.getRandomValues`. */
  keygen(): KeyPair;
  /** The key pair for a secret seed of 32 to 255 bytes and a public label. */
  deriveKeyPair(seed: Uint8Array, keyInfo: Message): KeyPair;
  /** The client's first step, which hides its input under a new random scalar. */
  blind(input: Message): Blinded;
  /** The server's step, for a list of blinded elements. */
  blindEvaluate(
    blindedList: readonly Uint8Array[],
    secretKey: Uint8Array,
    options?: OprfOptions<Mode>,
  ): Evaluation<Mode>;
  /** The client's last step: an output for each item. A false proof is `INVALID_SIGNATURE`. */
  finalize(items: readonly FinalizeItem[], options?: FinalizeOptions<Mode>): Bytes[];
  /** The same output, for a server that knows the input. */
  evaluate(input: Message, secretKey: Uint8Array, options?: OprfOptions<Mode>): Bytes;
}
