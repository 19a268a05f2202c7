// `curvecraft/compat/webcrypto`: a `Crypto` with ECDSA and ECDH on every curve, Ed25519 and X25519.
// Every other algorithm, and every key that the platform made, goes to the platform's.
import type { Bytes } from '../bytes.js';
import {
  expectData,
  expectUsages,
  host,
  ownName,
  platform,
  purposeOf,
  refusal,
  required,
  USAGES,
} from './subtle/arguments.js';
import { expectFormat, readKey, writeKey } from './subtle/formats.js';
import { createKey, type Material, materialOf, requireUsages } from './subtle/key.js';
import { agree, lengthOf, requireUse, sign, verify } from './subtle/operations.js';

type Identifier = AlgorithmIdentifier;

/** The platform wraps keys alone, so bytes go through it as the key of an HMAC. */
const CARRIER = { name: 'HMAC', hash: 'SHA-256' };

/** The platform, for a call in which `key` is one of its own. */
function platformFor(key: CryptoKey): SubtleCrypto {
  if (materialOf(key)) throw refusal('InvalidAccess', 'the key is not for this algorithm');
  return platform();
}

/** The parameters of an exchange for the platform, whose other key may be ours. */
async function withTheirKey(algorithm: Identifier): Promise<Identifier> {
  const other = ownName(algorithm) && materialOf(required(algorithm, 'public'));
  if (!other) return algorithm;
  if (other.type !== 'public') throw refusal('InvalidAccess', 'the other key must be public');
  const key = await platform().importKey('raw', other.publicKey.slice(), other, true, []);
  return { name: required(algorithm, 'name'), public: key } as EcdhKeyDeriveParams;
}

/** A shared secret with the platform's public key. */
async function agreeWithTheirs(key: Material, other: CryptoKey, length?: number): Promise<Bytes> {
  if (!other?.algorithm) throw new TypeError('the member public must be a CryptoKey');
  if (other.type !== 'public' || other.algorithm.name !== key.name) {
    throw refusal('InvalidAccess', 'the other key must be public, and of the same algorithm');
  }
  const publicKey = new Uint8Array(await platform().exportKey('raw', other));
  return agree(key, { ...purposeOf(key.name, other.algorithm), type: 'public', publicKey }, length);
}

function derive(
  algorithm: Identifier,
  key: Material,
  usage: KeyUsage,
  length?: number,
): Bytes | Promise<Bytes> {
  const other = /^(ECDH|X25519)$/.test(`${ownName(algorithm)}`) && required(algorithm, 'public');
  requireUse(algorithm, key, usage);
  const ours = materialOf(other);
  return ours ? agree(key, ours, length) : agreeWithTheirs(key, other as CryptoKey, length);
}

/** Runs `use` on secret bytes, and wipes them. */
async function wiping<Result>(
  bytes: Bytes,
  use: (bytes: Bytes) => Promise<Result>,
): Promise<Result> {
  try {
    return await use(bytes);
  } finally {
    bytes.fill(0);
  }
}

const subtle = {
  [Symbol.toStringTag]: 'SubtleCrypto',

  async generateKey(algorithm: Identifier, extractable: boolean, given: KeyUsage[]) {
    const name = ownName(algorithm);
    if (!name) return platform().generateKey(algorithm, extractable, given);
    const [usages, purpose] = [expectUsages(given), purposeOf(name, algorithm)];
    requireUsages(usages, [...USAGES[name].private, ...USAGES[name].public]);
    const keys = purpose.holder.keygen();
    return {
      publicKey: createKey(purpose, { publicKey: keys.publicKey }, true, usages),
      privateKey: createKey(purpose, keys, Boolean(extractable), usages),
    };
  },

  async importKey(
    format: KeyFormat,
    data: unknown,
    algorithm: Identifier,
    extractable: boolean,
    usages: KeyUsage[],
  ) {
    const name = ownName(algorithm);
    if (!name)
      return platform().importKey(
        format as 'raw',
        data as BufferSource,
        algorithm,
        extractable,
        usages,
      );
    return readKey(
      purposeOf(name, algorithm),
      expectFormat(format),
      data,
      Boolean(extractable),
      expectUsages(usages),
    );
  },

  async exportKey(format: KeyFormat, key: CryptoKey) {
    const ours = materialOf(key);
    return ours ? writeKey(expectFormat(format), ours) : platform().exportKey(format, key);
  },

  async sign(algorithm: Identifier, key: CryptoKey, data: BufferSource) {
    const ours = materialOf(key);
    return ours
      ? sign(algorithm, ours, expectData(data, 'data')).buffer
      : platform().sign(algorithm, key, data);
  },

  async verify(algorithm: Identifier, key: CryptoKey, signature: BufferSource, data: BufferSource) {
    const ours = materialOf(key);
    if (!ours) return platform().verify(algorithm, key, signature, data);
    return verify(algorithm, ours, expectData(signature, 'signature'), expectData(data, 'data'));
  },

  async deriveBits(algorithm: Identifier, key: CryptoKey, length: number | null = null) {
    const ours = materialOf(key);
    if (!ours) return platform().deriveBits(await withTheirKey(algorithm), key, length);
    return (await derive(algorithm, ours, 'deriveBits', length === null ? undefined : length >>> 0))
      .buffer;
  },

  async deriveKey(
    algorithm: Identifier,
    key: CryptoKey,
    type: Identifier,
    extractable: boolean,
    usages: KeyUsage[],
  ) {
    const ours = materialOf(key);
    if (!ours)
      return platform().deriveKey(await withTheirKey(algorithm), key, type, extractable, usages);
    const secret = await derive(algorithm, ours, 'deriveKey', lengthOf(type));
    return wiping(secret, (bytes) => platform().importKey('raw', bytes, type, extractable, usages));
  },

  async wrapKey(format: KeyFormat, key: CryptoKey, wrappingKey: CryptoKey, algorithm: Identifier) {
    const [ours, theirs] = [materialOf(key), platformFor(wrappingKey)];
    if (!ours) return theirs.wrapKey(format, key, wrappingKey, algorithm);
    const written = writeKey(expectFormat(format), ours);
    // AES-KW takes whole blocks, and JSON may end in spaces.
    const text = format === 'jwk' ? JSON.stringify(written) : '';
    const bytes = text
      ? new TextEncoder().encode(text.padEnd(8 * Math.ceil(text.length / 8)))
      : new Uint8Array(written as ArrayBuffer);
    const carrier = await wiping(bytes, () =>
      theirs.importKey('raw', bytes, CARRIER, true, ['sign']),
    );
    return theirs.wrapKey('raw', carrier, wrappingKey, algorithm);
  },

  async unwrapKey(
    format: KeyFormat,
    wrapped: BufferSource,
    key: CryptoKey,
    wrapping: Identifier,
    algorithm: Identifier,
    extractable: boolean,
    usages: KeyUsage[],
  ) {
    const theirs = platformFor(key);
    if (!ownName(algorithm))
      return theirs.unwrapKey(format, wrapped, key, wrapping, algorithm, extractable, usages);
    const carrier = await theirs.unwrapKey('raw', wrapped, key, wrapping, CARRIER, true, ['sign']);
    return wiping(new Uint8Array(await theirs.exportKey('raw', carrier)), (bytes) =>
      subtle.importKey(
        format,
        format === 'jwk' ? parseJwk(bytes) : bytes,
        algorithm,
        extractable,
        usages,
      ),
    );
  },

  digest: async (algorithm: Identifier, data: BufferSource) => platform().digest(algorithm, data),
  encrypt: async (algorithm: Identifier, key: CryptoKey, data: BufferSource) =>
    platformFor(key).encrypt(algorithm, key, data),
  decrypt: async (algorithm: Identifier, key: CryptoKey, data: BufferSource) =>
    platformFor(key).decrypt(algorithm, key, data),
};

/** The engine's error is dropped, since it quotes the text. */
function parseJwk(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw refusal('Data', 'the unwrapped key is not JSON');
  }
}

/**
 * Stands in for the global `crypto`.
 *
 * @example
 * const keys = await crypto.subtle.generateKey({ name: 'ECDSA', namedCurve: 'K-283' }, false, ['sign']);
 */
export const crypto: Crypto = {
  subtle: subtle as unknown as SubtleCrypto,
  getRandomValues: (array) => host.getRandomValues(array),
  randomUUID: () => host.randomUUID(),
};
