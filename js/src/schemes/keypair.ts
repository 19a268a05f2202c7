// Secret and public keys as SEC 1 has them.
import { type Endpoint, type Sec1Domain, unsupported } from '../api/domain.js';
import { errorOf } from '../api/failure.js';
import { ask, askWithCandidates, attempt } from '../api/request.js';
import type { Operations } from '../api/types.js';
import { type Bytes, byteLength, expectBytes, isBytes } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { booleanOption, expectOptions, type Options } from '../options.js';
import type { Operation } from '../wire/operation.js';
import { expectSecret, refuseSeed } from './arguments.js';

/** Bytes of a secret key's length, or of a coordinate's where that is longer. */
export function expectSecretKey(
  domain: Sec1Domain,
  value: unknown,
  name = 'secretKey',
): Uint8Array {
  const { secretKey, sharedSecret } = domain.lengths;
  return expectSecret(value, name, domain.name, secretKey, Math.max(secretKey, sharedSecret));
}

/** The option `compressed`. */
export function compressedOption(domain: Sec1Domain, options: Options): boolean {
  const compressed = booleanOption(options, 'compressed');
  if (compressed && domain.params.type === 'edwards') {
    throw unsupported(domain, 'has no compressed points');
  }
  return compressed;
}

/** The end of the error for a public key that is too long, or lacks its prefix. */
export const OTHER_FORMS =
  ": read DER, COSE, PKCS#11's point or bare x and y with importKeyFor from 'curvecraft/keys'";

/** A function that says what form a point must have, and what is wrong with this one. */
export function pointForm({ params, lengths }: Sec1Domain): (point: Uint8Array) => string {
  return (point) => {
    const length = byteLength(point);
    if (length === 1 && point[0] === 0) return 'it is the point at infinity';
    const compressed =
      params.type === 'edwards' ? '' : ` or ${lengths.compressedPublicKey} that begin with 2 or 3`;
    const wanted = `it must have ${lengths.publicKey} bytes that begin with 4${compressed}`;
    // The first byte is not quoted: a secret key may have been passed by mistake.
    if (length === lengths.publicKey || length === lengths.compressedPublicKey) {
      return `${wanted}, but its ${length} begin with another prefix`;
    }
    const hint = length > lengths.compressedPublicKey ? OTHER_FORMS : '';
    return `${wanted}, but has ${length}${hint}`;
  };
}

/** `isValidSecretKey` or `isValidPublicKey`, by an operation that fails on any other bytes. */
export function validator<Settings>(
  endpoint: Endpoint,
  operation: Operation<Settings, never, unknown>,
  settings: (key: Uint8Array) => Settings,
): (value: unknown) => boolean {
  const failed = (failure: wire.Failure): false => {
    if (failure.code === 'INVALID_SECRET_KEY' || failure.code === 'INVALID_PUBLIC_KEY')
      return false;
    throw errorOf(failure, endpoint);
  };
  return (value) =>
    isBytes(value) &&
    byteLength(value) > 0 &&
    attempt(endpoint, operation, settings(value), failed) !== false;
}

/** Validates a public key, and writes it again. */
export function convertKey(domain: Sec1Domain, value: unknown, compressed = false): Bytes {
  const publicKey = expectBytes(value, 'publicKey');
  const malformed = (): string => pointForm(domain)(publicKey);
  return ask(domain, wire.KEYPAIR_CONVERT, { compressed, publicKey }, { malformed });
}

/** The public key of a secret one. */
export function deriveKey(domain: Sec1Domain, value: unknown, compressed = false): Bytes {
  return ask(domain, wire.KEYPAIR_PUBLIC_KEY, {
    compressed,
    secretKey: expectSecretKey(domain, value),
  });
}

type Members = 'keygen' | 'getPublicKey' | 'convertPublicKey' | `isValid${'Public' | 'Secret'}Key`;

/** The members that make, check and convert keys. */
export function keypairMembers(domain: Sec1Domain): Pick<Operations, Members> {
  const compressed = (options: unknown): boolean =>
    compressedOption(domain, expectOptions(options, ['compressed']));
  return {
    keygen(unwanted?: unknown) {
      refuseSeed(unwanted);
      return askWithCandidates(domain, wire.KEYPAIR_GENERATE, (candidates) => ({ candidates }));
    },
    getPublicKey: (secretKey, options) => deriveKey(domain, secretKey, compressed(options)),
    convertPublicKey: (publicKey, options) => convertKey(domain, publicKey, compressed(options)),
    isValidPublicKey: validator(domain, wire.KEYPAIR_CONVERT, (publicKey) => ({
      compressed: false,
      publicKey,
    })),
    isValidSecretKey: validator(domain, wire.KEYPAIR_CHECK_SECRET, (secretKey) => ({ secretKey })),
  };
}
