// `curvecraft/compat/webcrypto`: a `Crypto` with ECDSA and ECDH on every curve, EdDSA and XDH.
// Every other algorithm, and every key that the platform made, goes to the platform's. So does a
// private key that is not extractable, if it can: only the platform can hide a key from scripts.
import { encodeUtf8 } from '../vendor/utf8.js';
import {
  expectData,
  expectFormat,
  expectUsages,
  ownName,
  purposeOf,
  refusal,
  snapshot,
  USAGES,
} from './subtle/arguments.js';
import { derive, deriveOnPlatform, lengthOf } from './subtle/derive.js';
import { readKey, writeKey } from './subtle/formats.js';
import { parseJwk } from './subtle/jwk.js';
import {
  createKey,
  createMaterial,
  type Material,
  materialOf,
  requireUsages,
} from './subtle/key.js';
import { sign, verify } from './subtle/operations.js';
import {
  algorithmOf,
  host,
  ifPlatformHas,
  platform,
  platformCopy,
  wiping,
} from './subtle/platform.js';

type Identifier = AlgorithmIdentifier;

/** The platform wraps keys alone, so bytes go through it as the key of an HMAC. */
const CARRIER = { name: 'HMAC', hash: 'SHA-256' };

/** The platform, for a call in which `key` is one of its own. */
function platformFor(key: CryptoKey): SubtleCrypto {
  if (materialOf(key)) throw refusal('InvalidAccess', 'the key is not for this algorithm');
  return platform();
}

/** The key for material that was just read: the platform's, if it is to be hidden and can be. */
async function keep(material: Material): Promise<CryptoKey> {
  const { secretKey, extractable, usages } = material;
  if (!secretKey || extractable) return createKey(material);
  const theirs = await ifPlatformHas(material, () => platformCopy(material, usages));
  if (theirs) secretKey.fill(0);
  return theirs ?? createKey(material);
}

const subtle = {
  [Symbol.toStringTag]: 'SubtleCrypto',

  async generateKey(algorithm: Identifier, extractable: boolean, given: KeyUsage[]) {
    const name = ownName(algorithm);
    if (!name) return platform().generateKey(algorithm, extractable, given);
    const [usages, purpose] = [expectUsages(given), purposeOf(name, algorithm)];
    requireUsages(usages, [...USAGES[name].private, ...USAGES[name].public]);
    const generate = () => platform().generateKey(algorithmOf(purpose), false, usages);
    const theirs = !extractable && (await ifPlatformHas(purpose, generate));
    if (theirs) return theirs;
    const keys = purpose.curve.keygen();
    return {
      publicKey: createKey(createMaterial(purpose, { publicKey: keys.publicKey }, true, usages)),
      privateKey: createKey(createMaterial(purpose, keys, Boolean(extractable), usages)),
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
    const [from, wanted] = [expectFormat(format), expectUsages(usages)];
    return keep(readKey(purposeOf(name, algorithm), from, data, Boolean(extractable), wanted));
  },

  async exportKey(format: KeyFormat, key: CryptoKey) {
    const ours = materialOf(key);
    return ours ? writeKey(expectFormat(format), ours) : platform().exportKey(format, key);
  },

  async sign(algorithm: Identifier, key: CryptoKey, data: BufferSource) {
    const ours = materialOf(key);
    if (!ours) return platform().sign(algorithm, key, data);
    return (await sign(algorithm, ours, expectData(data, 'data'))).buffer;
  },

  async verify(algorithm: Identifier, key: CryptoKey, signature: BufferSource, data: BufferSource) {
    const ours = materialOf(key);
    if (!ours) return platform().verify(algorithm, key, signature, data);
    return verify(algorithm, ours, expectData(signature, 'signature'), expectData(data, 'data'));
  },

  async deriveBits(algorithm: Identifier, key: CryptoKey, length: number | null = null) {
    const ours = materialOf(key);
    if (!ours) {
      return deriveOnPlatform(algorithm, key, (how) => platform().deriveBits(how, key, length));
    }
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
    if (!ours) {
      return deriveOnPlatform(algorithm, key, (how) =>
        platform().deriveKey(how, key, type, extractable, usages),
      );
    }
    const secret = await derive(algorithm, ours, 'deriveKey', lengthOf(type));
    return wiping(secret, (bytes) => platform().importKey('raw', bytes, type, extractable, usages));
  },

  async wrapKey(format: KeyFormat, key: CryptoKey, wrappingKey: CryptoKey, algorithm: Identifier) {
    const [ours, theirs] = [materialOf(key), platformFor(wrappingKey)];
    if (!ours) return theirs.wrapKey(format, key, wrappingKey, algorithm);
    const [written, wrapping] = [writeKey(expectFormat(format), ours), snapshot(algorithm)];
    // AES-KW takes whole blocks, and JSON may end in spaces.
    const text = format === 'jwk' ? JSON.stringify(written) : '';
    const bytes = text
      ? encodeUtf8(text.padEnd(8 * Math.ceil(text.length / 8)))
      : new Uint8Array(written as ArrayBuffer);
    const carrier = await wiping(bytes, () =>
      theirs.importKey('raw', bytes, CARRIER, true, ['sign']),
    );
    return theirs.wrapKey('raw', carrier, wrappingKey, wrapping);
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
    const [theirs, name] = [platformFor(key), ownName(algorithm)];
    if (!name) {
      return theirs.unwrapKey(format, wrapped, key, wrapping, algorithm, extractable, usages);
    }
    const [from, wanted] = [expectFormat(format), expectUsages(usages)];
    const purpose = purposeOf(name, algorithm);
    const [sealed, how] = [expectData(wrapped, 'wrappedKey').slice(), snapshot(wrapping)];
    // This way the secret never passes through JavaScript.
    const unwrap = () =>
      theirs.unwrapKey(from, sealed, key, how, algorithmOf(purpose), false, wanted);
    const mayBeHidden = !extractable && (from === 'pkcs8' || from === 'jwk');
    const hidden = mayBeHidden && (await ifPlatformHas(purpose, unwrap));
    if (hidden) return hidden;
    const carrier = await theirs.unwrapKey('raw', sealed, key, how, CARRIER, true, ['sign']);
    return wiping(new Uint8Array(await theirs.exportKey('raw', carrier)), async (bytes) => {
      const data = from === 'jwk' ? parseJwk(bytes) : bytes;
      return createKey(readKey(purpose, from, data, Boolean(extractable), wanted));
    });
  },

  digest: async (algorithm: Identifier, data: BufferSource) => platform().digest(algorithm, data),
  encrypt: async (algorithm: Identifier, key: CryptoKey, data: BufferSource) =>
    platformFor(key).encrypt(algorithm, key, data),
  decrypt: async (algorithm: Identifier, key: CryptoKey, data: BufferSource) =>
    platformFor(key).decrypt(algorithm, key, data),
};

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
