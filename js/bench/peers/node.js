// The peers in Node, each in its fastest form.
import crypto from 'node:crypto';
import { createRequire } from 'node:module';
import { nodeCrypto } from 'curvecraft/bench';
import { LONG_KEYS, libsodium } from './libsodium.js';
import { noble } from './noble.js';
import { drawKeys, tinySecp256k1 } from './tiny-secp256k1.js';

/** @typedef {import('curvecraft/bench').Library<any, any>} Library */

/** These come without types. `secp256k1/bindings` is libsecp256k1's addon, with no fallback. */
const untyped = createRequire(import.meta.url);
const addon = untyped('secp256k1/bindings');
const sodium = untyped('sodium-native');
const { sm2 } = untyped('sm-crypto');

/** @type {(message: Uint8Array) => Uint8Array} */
const sha256 = (message) => crypto.createHash('sha256').update(message).digest();

/** The bytes that a call writes. @type {(length: number, write: (out: Uint8Array) => void) => Uint8Array} */
function written(length, write) {
  const out = Buffer.allocUnsafe(length);
  write(out);
  return out;
}

/** @type {(length: number, generate: (publicKey: Uint8Array, secretKey: Uint8Array) => void) => import('curvecraft/bench').Keys} */
function sodiumKeys(length, generate) {
  const secretKey = Buffer.allocUnsafe(length);
  return { secretKey, publicKey: written(32, (publicKey) => generate(publicKey, secretKey)) };
}

/** @type {Record<string, Library | undefined>} */
const SODIUM_NATIVE = {
  ed25519: {
    ...LONG_KEYS,
    keygen: () => sodiumKeys(64, sodium.crypto_sign_keypair),
    sign: (message, key) => written(64, (out) => sodium.crypto_sign_detached(out, message, key)),
    verify: sodium.crypto_sign_verify_detached,
  },
  x25519: {
    keygen: () => sodiumKeys(32, sodium.crypto_box_keypair),
    ecdh: (own, other) => written(32, (out) => sodium.crypto_scalarmult(out, own, other)),
  },
};

/** Its ECDH hashes the shared point, unless it is given another function. */
const KEEP_X = { hashfn: (/** @type {Uint8Array} */ x) => x };

/** @type {Library} */
const SECP256K1_ADDON = {
  keygen: () => drawKeys((key) => addon.publicKeyCreate(key, false)),
  ecdh: (own, other) => written(32, (out) => addon.ecdh(other, own, KEEP_X, out)),
  sign: (message, key) => addon.ecdsaSign(sha256(message), key).signature,
  verify: (signature, message, key) => addon.ecdsaVerify(signature, sha256(message), key),
};

/** @type {(bytes: Uint8Array) => string} */
const toHex = (bytes) => Buffer.from(bytes).toString('hex');
/** @type {(hex: any) => Uint8Array} */
const fromHex = (hex) => Buffer.from(hex, 'hex');

/** Its values are hex, and its ciphertexts lack the first byte of their point. @type {Library} */
const SM_CRYPTO = {
  keygen() {
    const { privateKey, publicKey } = sm2.generateKeyPairHex();
    return { secretKey: privateKey, publicKey };
  },
  encrypt: (message, key) => fromHex(`04${sm2.doEncrypt([...message], key)}`),
  decrypt: (sealed, key) => sm2.doDecrypt(toHex(sealed.subarray(1)), key, 1, { output: 'array' }),
  importKeys: (keys) => ({ secretKey: toHex(keys.secretKey), publicKey: toHex(keys.publicKey) }),
  exportKeys: (keys) => ({
    secretKey: fromHex(keys.secretKey),
    publicKey: fromHex(keys.publicKey),
  }),
};

/**
 * Each peer's calls on a curve, or `undefined` where it lacks the curve.
 * @param {import('curvecraft/bench').Subject} curve
 * @returns {Promise<Partial<Record<import('../report.js').Library, Library>>>}
 */
export async function peersInNode(curve) {
  const { name } = curve;
  return {
    'node:crypto': nodeCrypto(curve, crypto),
    '@noble/curves': noble(name),
    secp256k1: name === 'secp256k1' ? SECP256K1_ADDON : undefined,
    'tiny-secp256k1': tinySecp256k1(name, sha256),
    'sodium-native': SODIUM_NATIVE[name],
    'libsodium-wrappers': await libsodium(name),
    'sm-crypto': name === 'sm2' ? SM_CRYPTO : undefined,
  };
}
