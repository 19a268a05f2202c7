// The single calls of each scheme, on a method of the lab.
import { sec1Domain, unsupported } from '../api/domain.js';
import type { Curve, Message, SignOptions } from '../api/types.js';
import { type Bytes, classOf, wrongType } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { namingOf } from '../names.js';
import { curveMembers } from '../schemes/curve.js';
import { signatures as ecdsa } from '../schemes/ecdsa.js';
import { create as createEd448 } from '../schemes/ed448.js';
import { create as createEd25519 } from '../schemes/ed25519.js';
import { CHOSEN_NONCE } from '../schemes/nonce.js';
import { signatures as sm2 } from '../schemes/sm2.js';
import { create as createX448 } from '../schemes/x448.js';
import { create as createX25519 } from '../schemes/x25519.js';
import type { LabDomain } from './domain.js';
import { toBytes } from './numbers.js';
import type { SchemeName } from './parameters.js';

/** The calls of a scheme that take one item and give its result at once. */
export type Single<Scheme> = Omit<
  Scheme,
  `${string}${'Each' | 'Async'}` | 'prepare' | 'signer' | 'constantTime'
>;

function single<Scheme extends object>(members: Scheme): Single<Scheme> {
  const kept = Object.entries(members).filter(([name]) => !/Each|Async|prepare|signer/.test(name));
  return Object.fromEntries(kept) as Single<Scheme>;
}

/** The options of a lab curve's `sign`, which does not hedge by default, so that experiments repeat. */
export interface LabSignOptions extends SignOptions {
  /** The k to sign with, from 1 to n − 1, to follow a textbook. Whoever knows it learns the key. */
  readonly nonce?: bigint | undefined;
}

/** The calls of a lab curve. */
export interface LabOperations extends Omit<Single<Curve>, 'name' | 'params'> {
  sign(message: Message, secretKey: Uint8Array, options?: LabSignOptions): Bytes;
}

/** Keygen, ECDH, and ECDSA or SM2. */
export function curveOperations({ curve, endpoint }: LabDomain): LabOperations {
  const { name, named, params } = curve;
  const naming = named && namingOf(named);
  const domain = sec1Domain({ ...naming, name, params, isDeterministic: true }, endpoint);
  const calls = single(curveMembers(domain, naming?.signing === 'sm2' ? sm2 : ecdsa));

  function withNonce({
    nonce,
    ...rest
  }: LabSignOptions): SignOptions & { [CHOSEN_NONCE]?: Uint8Array } {
    if (nonce === undefined) return rest;
    if (typeof nonce !== 'bigint') throw wrongType('nonce', 'a bigint, such as 10n', nonce);
    const refuse = (why: string) => new CurvecraftError('INVALID_ARGUMENT', `the nonce ${why}`);
    if (nonce < 1n || nonce >= params.n) throw refuse('is out of the range 1 to n − 1');
    if (rest.extraEntropy) throw refuse('is chosen, so extraEntropy has no part in it');
    return { ...rest, [CHOSEN_NONCE]: Uint8Array.from(toBytes(nonce, domain.lengths.secretKey)) };
  }

  return {
    ...calls,
    sign(message, secretKey, options) {
      const hasNonce = classOf(options) === 'Object' && Object.hasOwn(options as object, 'nonce');
      return calls.sign(
        message,
        secretKey,
        hasNonce ? withNonce(options as LabSignOptions) : options,
      );
    },
    ecdh(secretKey, publicKey, options) {
      // The core multiplies scalars modulo odd numbers alone.
      if (params.n % 2n || options?.cofactor !== true)
        return calls.ecdh(secretKey, publicKey, options);
      if (params.h > 1n) throw unsupported(domain, 'has an even n, and so no cofactor ECDH');
      return calls.ecdh(secretKey, publicKey, { ...options, cofactor: false });
    },
  };
}

const CREATORS = {
  ed25519: createEd25519,
  x25519: createX25519,
  ed448: createEd448,
  x448: createX448,
};

/** The calls of the scheme that the curve is named after. */
export function schemeOperations({ curve, endpoint }: LabDomain): object {
  return single(CREATORS[curve.name as SchemeName](endpoint));
}
