// The libraries that curvecraft is raced against, each in its fastest form.
import crypto from 'node:crypto';
import { createRequire } from 'node:module';
import * as tiny from 'tiny-secp256k1';
import { nobleCalls } from './noble.js';
import { SCHEME_PEERS } from './scheme-peers.js';

/** OpenSSL's names for curves, where they follow no rule. @type {Record<string, string>} */
const OPENSSL_NAMES = {
  p192: 'prime192v1',
  p256: 'prime256v1',
  sm2: 'SM2',
  b163: 'sect163r2',
  wtls5: 'wap-wsg-idm-ecid-wtls5',
};

/** @type {(name: string) => string} */
const opensslName = (name) =>
  OPENSSL_NAMES[name] ??
  name
    .replace(/^p(\d+)$/, 'secp$1r1')
    .replace(/^k(\d+)$/, 'sect$1k1')
    .replace(/^b(\d+)$/, 'sect$1r1');

/** The hash that curvecraft takes by default. @type {(name: string) => string} */
const hashOf = (name) =>
  /384|409/.test(name) ? 'sha384' : /512|521|571/.test(name) ? 'sha512' : 'sha256';

/**
 * A library's calls on one curve, over its own types of key.
 * @template [Secret=any], [Public=any]
 * @typedef {object} Calls
 * @property {() => { secretKey: Secret, publicKey: Public }} keygen Keys that the other calls take.
 * @property {() => unknown} [rawKeygen] A faster way to a key pair, if there is one.
 * @property {(secretKey: Secret, publicKey: Public) => unknown} [ecdh]
 * @property {(message: Uint8Array, publicKey: Public) => any} [encrypt]
 * @property {(ciphertext: any, secretKey: Secret) => unknown} [decrypt]
 * @property {(message: Uint8Array, secretKey: Secret) => Uint8Array} [sign]
 * @property {(signature: Uint8Array, message: Uint8Array, publicKey: Public) => boolean} [verify]
 */

/** @typedef {[import('./report.js').Library, Calls]} Peer */

/**
 * The peers that have a curve.
 * @param {string} name
 * @returns {Peer[]}
 */
export function peersOf(name) {
  /** @type {[import('./report.js').Library, Calls | undefined][]} */
  const all = [
    ['node:crypto', nodeCalls(name)],
    ['@noble/curves', nobleCalls(name)],
    ['secp256k1', name === 'secp256k1' ? ADDON_CALLS : undefined],
    ['tiny-secp256k1', name === 'secp256k1' ? TINY_CALLS : undefined],
  ];
  const found = all.flatMap(([library, calls]) =>
    calls ? [/** @type {Peer} */ ([library, calls])] : [],
  );
  return [...found, ...(SCHEME_PEERS[name] ?? [])];
}

/** @type {(name: string) => Calls | undefined} */
function nodeCalls(name) {
  const namedCurve = opensslName(name);
  if (!crypto.getCurves().includes(namedCurve)) return undefined;
  const reused = crypto.createECDH(namedCurve);
  const rawKeygen = () => reused.generateKeys();
  if (name === 'sm2') {
    // node:crypto has no SM2 signatures with an ID, and on this curve no ECDH between KeyObjects.
    const keygen = () => {
      const secretKey = crypto.createECDH(namedCurve);
      return { secretKey, publicKey: secretKey.generateKeys() };
    };
    return {
      keygen,
      rawKeygen,
      ecdh: (secretKey, publicKey) => secretKey.computeSecret(publicKey),
    };
  }
  const hash = hashOf(name);
  return {
    keygen() {
      const { privateKey, publicKey } = crypto.generateKeyPairSync('ec', { namedCurve });
      return { secretKey: privateKey, publicKey };
    },
    rawKeygen,
    ecdh: (privateKey, publicKey) => crypto.diffieHellman({ privateKey, publicKey }),
    sign: (message, secretKey) => crypto.sign(hash, message, secretKey),
    verify: (signature, message, publicKey) => crypto.verify(hash, message, publicKey, signature),
  };
}

/** @type {(message: Uint8Array) => Uint8Array} */
const sha256 = (message) => crypto.createHash('sha256').update(message).digest();

/** tiny-secp256k1 neither hashes nor draws keys, so node:crypto does that for it. @type {Calls} */
const TINY_CALLS = {
  keygen() {
    const secretKey = crypto.getRandomValues(new Uint8Array(32));
    return { secretKey, publicKey: tiny.pointFromScalar(secretKey, false) };
  },
  ecdh: (secretKey, publicKey) => tiny.pointMultiply(publicKey, secretKey),
  sign: (message, secretKey) => tiny.sign(sha256(message), secretKey),
  verify: (signature, message, publicKey) => tiny.verify(sha256(message), publicKey, signature),
};

/** libsecp256k1's addon, with no fallback to JavaScript. It comes without types. */
const addon = createRequire(import.meta.url)('secp256k1/bindings');

/** The same holds for it. @type {Calls} */
const ADDON_CALLS = {
  keygen() {
    const secretKey = crypto.getRandomValues(new Uint8Array(32));
    return { secretKey, publicKey: addon.publicKeyCreate(secretKey, false) };
  },
  ecdh: (secretKey, publicKey) => addon.ecdh(publicKey, secretKey),
  sign: (message, secretKey) => addon.ecdsaSign(sha256(message), secretKey).signature,
  verify: (signature, message, key) => addon.ecdsaVerify(signature, sha256(message), key),
};
