// Secret and public keys as SEC 1 has them: the twin of `core/src/scheme/keypair.rs`.
import { type Call, type Method, readBytes, verdict } from '../api/call.js';
import { type Domain, unsupported } from '../api/domain.js';
import { command, run, runOnCandidates } from '../api/single.js';
import type { KeyPair, Operations } from '../api/types.js';
import { type Bytes, byteLength, expectBytes, isBytes } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { booleanOption, expectOptions, type Options } from '../options.js';
import { expectSecret, refuseSeed } from './arguments.js';

/** Bytes of a secret key's length, or of a coordinate's where that is longer. */
export function expectSecretKey(domain: Domain, value: unknown, name = 'secretKey'): Uint8Array {
  const { secretKey, sharedSecret } = domain.lengths;
  return expectSecret(value, name, domain.name, secretKey, Math.max(secretKey, sharedSecret));
}

/** The option `compressed`. */
export function compressedOption(domain: Domain, options: Options): boolean {
  const compressed = booleanOption(options, 'compressed');
  if (compressed && domain.params.type === 'edwards') {
    throw unsupported(domain, 'has no compressed points');
  }
  return compressed;
}

/** The end of the error for a public key that is too long, or lacks its prefix. */
export const OTHER_FORMS =
  ": read DER, COSE, PKCS#11's point or bare x and y with importKeyFor from 'curvecraft/keys'";

/** The `misshapen` of a call whose items begin with a point. */
export function pointForm({ params, lengths }: Domain): (point: Uint8Array) => string {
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

const PUBLIC_KEY: Method<Bytes, Domain> = {
  operation: wire.KEYPAIR_PUBLIC_KEY,
  check: ({ port }, secretKey) => [expectSecretKey(port, secretKey)],
  read: readBytes,
};

/** `convertPublicKey`. */
export const CONVERT_KEY: Method<Bytes, Domain> = {
  operation: wire.KEYPAIR_CONVERT,
  check: (_, publicKey) => [expectBytes(publicKey, 'publicKey')],
  read: readBytes,
};

/** `isValidSecretKey` or `isValidPublicKey`, by an operation that takes such a key alone. */
export function validator(
  call: Omit<Call<boolean>, 'method'>,
  operation: number,
): (bytes: unknown) => boolean {
  const method: Method<boolean> = {
    operation,
    check: (_, bytes) => [bytes as Uint8Array],
    ...verdict('INVALID_SECRET_KEY', 'INVALID_PUBLIC_KEY'),
  };
  return (bytes) => isBytes(bytes) && byteLength(bytes) > 0 && run({ ...call, method }, bytes);
}

/** `keygen`, by an operation that gives a secret key of this length and then its public key. */
export const generator = (operation: number, length: number): Method<KeyPair> =>
  command(operation, (answer, start, end) => ({
    secretKey: readBytes(answer, start, start + length),
    publicKey: readBytes(answer, start + length, end),
  }));

type Members = 'keygen' | 'getPublicKey' | 'convertPublicKey' | `isValid${'Public' | 'Secret'}Key`;

/** The members that make, check and convert keys. */
export function keypairMembers(port: Domain): Pick<Operations, Members> {
  const misshapen = pointForm(port);
  const plain = { port, settings: [false] };
  const givingKey =
    (method: Method<Bytes, Domain>) =>
    (key: unknown, options: unknown): Bytes => {
      const settings = [compressedOption(port, expectOptions(options, ['compressed']))];
      return run({ port, method, settings, misshapen }, key);
    };
  const generate = generator(wire.KEYPAIR_GENERATE, port.lengths.secretKey);
  return {
    keygen(unwanted?: unknown) {
      refuseSeed(unwanted);
      return runOnCandidates({ port, method: generate, settings: plain.settings });
    },
    getPublicKey: givingKey(PUBLIC_KEY),
    convertPublicKey: givingKey(CONVERT_KEY),
    isValidPublicKey: validator(plain, wire.KEYPAIR_CONVERT),
    isValidSecretKey: validator(plain, wire.KEYPAIR_CHECK_SECRET),
  };
}
