// What the schemes share whose keys are plain bytes with no prefix. Each is an export of its own.
import type { Domain } from '../api/domain.js';
import { ask } from '../api/request.js';
import type { RawKeyed } from '../api/scheme-types.js';
import type { KeyPair } from '../api/types.js';
import { type Bytes, byteLength, copyBytes } from '../bytes.js';
import { expectOptions } from '../options.js';
import { drawSeed } from '../random.js';
import { sendable } from '../wire/frame.js';
import type { Operation } from '../wire/operation.js';
import { expectSecret, refuseSeed } from './arguments.js';
import { OTHER_FORMS, validator } from './keypair.js';
import { setupMembers } from './setup.js';

/** An operation on a public key alone. */
type OnPublicKey<Result> = Operation<{ publicKey: Uint8Array }, never, Result>;

/** How such a scheme handles its keys. */
export interface RawKeys<Name extends string> {
  readonly members: RawKeyed<Name>;
  /** Checks the type and the length of a secret key. */
  secret(value: unknown): Uint8Array;
  /** Says what form a public key must have, and what is wrong with this one. */
  keyForm(publicKey: Uint8Array): string;
  /** A copy of a public key, and the table that `operation` builds for it. */
  prepareBy(
    operation: OnPublicKey<Bytes>,
    publicKey: Uint8Array,
  ): Record<'key' | 'table', Uint8Array>;
}

/** What sets its keys apart. */
interface KeyScheme {
  /** The bytes in a key. */
  readonly length: number;
  /** Another length that a secret key may have. */
  readonly longSecret?: number;
  readonly publicKey: Operation<{ secretKey: Uint8Array }, never, Bytes>;
  readonly checkPublic: OnPublicKey<true>;
  /** Without it, any random bytes are a secret key. */
  generate?(): KeyPair;
}

/** The keys of a scheme. */
export function rawKeys<Name extends string>(
  domain: Domain<Name>,
  scheme: KeyScheme,
): RawKeys<Name> {
  const { length, longSecret, generate } = scheme;
  const secret = (value: unknown): Uint8Array =>
    expectSecret(value, 'secretKey', domain.name, length, longSecret);

  function keyForm(key: Uint8Array): string {
    const found = byteLength(key);
    const hint =
      found === length + 1 && [2, 3].includes(key[0])
        ? ': an x-only key is a compressed one without its first byte'
        : found > length + 1
          ? OTHER_FORMS
          : '';
    return `it must have ${length} bytes, but has ${found}${hint}`;
  }

  function getPublicKey(secretKey: unknown, options?: unknown): Bytes {
    expectOptions(options, []);
    return ask(domain, scheme.publicKey, { secretKey: secret(secretKey) });
  }

  return {
    secret,
    keyForm,
    prepareBy(operation, given) {
      const key = copyBytes(sendable(given));
      return {
        key,
        table: ask(domain, operation, { publicKey: key }, { malformed: () => keyForm(given) }),
      };
    },
    members: {
      name: domain.name,
      constantTime: true,
      keygen(unwanted?: unknown) {
        refuseSeed(unwanted);
        if (generate) return generate();
        const secretKey = drawSeed(length);
        return { secretKey, publicKey: getPublicKey(secretKey) };
      },
      getPublicKey,
      isValidPublicKey: validator(domain, scheme.checkPublic, (publicKey) => ({ publicKey })),
      isValidSecretKey: validator(domain, scheme.publicKey, (secretKey) => ({ secretKey })),
      ...setupMembers(domain),
    },
  };
}
