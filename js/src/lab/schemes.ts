// The single calls of each scheme, on a method of the lab.
import { createOperations } from '../api/curve.js';
import { createDomain, type Faults, unsupported } from '../api/domain.js';
import type { Ed25519, X25519 } from '../api/scheme-types.js';
import type { AnyDigest, Lengths, Message, Operations, SignOptions } from '../api/types.js';
import { type Bytes, wrongType } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { namingOf } from '../names.js';
import { scheme as ecdsa } from '../schemes/ecdsa.js';
import { create as createEd25519 } from '../schemes/ed25519.js';
import { scheme as sm2 } from '../schemes/sm2.js';
import { create as createX25519 } from '../schemes/x25519.js';
import type { Space } from './space.js';

/** The options of a lab curve's `sign`. */
export interface LabSignOptions extends AnyDigest<SignOptions> {
  /** The k to sign with, from 1 to n − 1, to follow a textbook. Whoever knows it learns the key. */
  readonly nonce?: bigint | undefined;
}

/** The calls of a lab curve. */
export interface LabOperations extends Operations {
  readonly lengths: Lengths;
  sign(message: Message, secretKey: Uint8Array, options?: LabSignOptions): Bytes;
  sign(message: Message, secretKey: Uint8Array, options?: SignOptions): Bytes;
}

const FAULTS: Faults = {
  [wire.FAULT_COMPOSITE_ORDER]: [
    'UNSUPPORTED',
    'signatures need an odd prime n, and n is 2 or composite',
  ],
  [wire.FAULT_SHARED_IDENTITY]: [
    'INVALID_PUBLIC_KEY',
    'its order divides the secret key, so the shared point is the identity',
  ],
  [wire.FAULT_POINT_ON_TWIST]: [
    'UNSUPPORTED',
    "publicKey is on the twist, which needs coordinates: 'montgomery',",
  ],
};

/** Keygen, ECDH, and ECDSA or SM2. */
export function curveOperations(space: Space): LabOperations {
  const { name, named, params } = space.subject;
  const naming = named && namingOf(named);
  const open = (header: Uint8Array) => {
    const domain = {
      ...createDomain({ ...naming, name, params }, header, space.core),
      faults: FAULTS,
    };
    return { domain, calls: createOperations(domain, naming?.signing === 'sm2' ? sm2 : ecdsa) };
  };
  const { domain, calls } = open(space.header);

  function sign(message: Message, secretKey: Uint8Array, options?: LabSignOptions): Bytes {
    if (!Object.hasOwn(Object(options), 'nonce')) return calls.sign(message, secretKey, options);
    const { nonce, ...rest } = options as LabSignOptions;
    if (nonce === undefined) return calls.sign(message, secretKey, rest);
    if (typeof nonce !== 'bigint') throw wrongType('nonce', 'a bigint, such as 10n', nonce);
    const refuse = (why: string) => new CurvecraftError('INVALID_ARGUMENT', `the nonce ${why}`);
    if (nonce < 1n || nonce >= params.n) throw refuse('is out of the range 1 to n − 1');
    if (rest.extraEntropy) throw refuse('is chosen, so extraEntropy has no part in it');
    try {
      return open(space.headerWithNonce(nonce)).calls.sign(message, secretKey, rest);
    } catch (error) {
      const isRefused = error instanceof CurvecraftError && error.message.startsWith('no nonce');
      throw isRefused
        ? refuse('gives no such signature, as when r or s is 0: choose another')
        : error;
    }
  }

  return {
    ...calls,
    lengths: domain.lengths,
    sign,
    ecdh(secretKey, publicKey, options) {
      // The core multiplies scalars modulo odd numbers alone.
      if (options?.cofactor !== true || params.n % 2n)
        return calls.ecdh(secretKey, publicKey, options);
      if (params.h > 1n) throw unsupported(domain, 'has an even n, and so no cofactor ECDH');
      return calls.ecdh(secretKey, publicKey, { ...options, cofactor: false });
    },
  };
}

/** The calls of a scheme that take one item, and no prepared key. */
export type Single<Scheme> = Omit<Scheme, `${string}Each${string}` | 'prepare' | 'constantTime'>;

/** Ed25519 or X25519, by the name of the space's curve. */
export function schemeOperations(space: Space): Single<Ed25519> | Single<X25519> {
  const { subject, header, core } = space;
  const members = Object.entries(
    subject.name === 'ed25519' ? createEd25519(header, core) : createX25519(header, core, FAULTS),
  );
  return Object.fromEntries(members.filter(([name]) => !/Each|prepare/.test(name))) as never;
}
