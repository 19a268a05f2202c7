// What Ed25519, X25519 and Schnorr share: keys of 32 bytes with no prefix, and an export of their own.
import { type Method, readBytes } from '../api/call.js';
import type { Faults, Port } from '../api/domain.js';
import type { RawKeyed } from '../api/scheme-types.js';
import { run } from '../api/single.js';
import type { KeyPair } from '../api/types.js';
import type { LazyCore } from '../backend/core.js';
import { type Bytes, byteLength } from '../bytes.js';
import { FAULT_POINT_SMALL_ORDER } from '../derived/protocol.js';
import { expectOptions } from '../options.js';
import { drawSeed } from '../random.js';
import { expectSecret, refuseSeed } from './arguments.js';
import { OTHER_FORMS, validator } from './keypair.js';
import { setupMembers } from './setup.js';

/** The bytes in a key. */
export const KEY_LENGTH = 32;

/** A scheme's way to the core, and its keys. */
export interface RawPort<Name extends string = string> extends Port {
  readonly name: Name;
  /** A secret key of a right length. */
  secret(value: unknown): Uint8Array;
}

/** For the curve that `header` names. A secret key may also have the length `longSecret`. */
export function rawPort<Name extends string>(
  name: Name,
  header: Uint8Array,
  core: LazyCore,
  faults?: Faults,
  longSecret?: number,
): RawPort<Name> {
  return {
    name,
    header,
    core,
    orderBits: 8 * KEY_LENGTH,
    faults: {
      [FAULT_POINT_SMALL_ORDER]: ['INVALID_PUBLIC_KEY', 'the point has small order'],
      ...faults,
    },
    secret: (value) => expectSecret(value, 'secretKey', name, KEY_LENGTH, longSecret),
  };
}

/** The `misshapen` of a call whose items begin with a public key. */
export function keyForm(key: Uint8Array): string {
  const length = byteLength(key);
  const hint =
    length === 33
      ? ': an x-only key is a compressed one without its first byte'
      : length > 33
        ? OTHER_FORMS
        : '';
  return `it must have ${KEY_LENGTH} bytes, but has ${length}${hint}`;
}

/** The members that all three have. Without `generate`, any random bytes are a secret key. */
export function rawMembers<Name extends string>(
  port: RawPort<Name>,
  operations: Record<'publicKey' | 'checkPublic', number>,
  generate?: () => KeyPair,
): RawKeyed<Name> {
  const call = { port, settings: [] };
  const method: Method<Bytes> = {
    operation: operations.publicKey,
    check: (_, secretKey) => [port.secret(secretKey)],
    read: readBytes,
  };
  const getPublicKey = (secretKey: unknown, options?: unknown): Bytes => {
    expectOptions(options, []);
    return run({ port, method, settings: call.settings }, secretKey);
  };
  return {
    name: port.name,
    constantTime: true,
    keygen(unwanted?: unknown) {
      refuseSeed(unwanted);
      if (generate) return generate();
      const secretKey = drawSeed();
      return { secretKey, publicKey: getPublicKey(secretKey) };
    },
    getPublicKey,
    isValidPublicKey: validator(call, operations.checkPublic),
    isValidSecretKey: validator(call, operations.publicKey),
    ...setupMembers(port),
  };
}
