// The peers of Ed25519, X25519, Schnorr and SM2's encryption, each in its fastest form.
import crypto from 'node:crypto';
import { createRequire } from 'node:module';
import * as tiny from 'tiny-secp256k1';

/** These come without types. */
const untyped = createRequire(import.meta.url);
const native = untyped('sodium-native');
const wrapped = untyped('libsodium-wrappers');
const { sm2 } = untyped('sm-crypto');
await wrapped.ready;

/** @type {(keys: { privateKey: unknown, publicKey: unknown }) => { secretKey: unknown, publicKey: unknown }} */
const renamed = ({ privateKey, publicKey }) => ({ secretKey: privateKey, publicKey });

/** The bytes that sodium-native writes. @type {(length: number, write: (out: Buffer) => void) => Buffer} */
function written(length, write) {
  const out = Buffer.allocUnsafe(length);
  write(out);
  return out;
}

/** @type {(length: number, generate: (publicKey: Buffer, secretKey: Buffer) => void) => any} */
function sodiumKeys(length, generate) {
  const secretKey = Buffer.allocUnsafe(length);
  return { secretKey, publicKey: written(32, (publicKey) => generate(publicKey, secretKey)) };
}

/** @type {Record<string, import('./peers.js').Peer[] | undefined>} */
export const SCHEME_PEERS = {
  ed25519: [
    [
      'node:crypto',
      {
        keygen: () => renamed(crypto.generateKeyPairSync('ed25519')),
        sign: (message, key) => crypto.sign(null, message, key),
        verify: (signature, message, key) => crypto.verify(null, message, key, signature),
      },
    ],
    [
      'sodium-native',
      {
        keygen: () => sodiumKeys(64, native.crypto_sign_keypair),
        sign: (message, key) =>
          written(64, (out) => native.crypto_sign_detached(out, message, key)),
        verify: native.crypto_sign_verify_detached,
      },
    ],
    [
      'libsodium-wrappers',
      {
        keygen: () => renamed(wrapped.crypto_sign_keypair()),
        sign: wrapped.crypto_sign_detached,
        verify: wrapped.crypto_sign_verify_detached,
      },
    ],
  ],
  x25519: [
    [
      'node:crypto',
      {
        keygen: () => renamed(crypto.generateKeyPairSync('x25519')),
        ecdh: (privateKey, publicKey) => crypto.diffieHellman({ privateKey, publicKey }),
      },
    ],
    [
      'sodium-native',
      {
        keygen: () => sodiumKeys(32, native.crypto_box_keypair),
        ecdh: (own, other) => written(32, (out) => native.crypto_scalarmult(out, own, other)),
      },
    ],
    [
      'libsodium-wrappers',
      { keygen: () => renamed(wrapped.crypto_box_keypair()), ecdh: wrapped.crypto_scalarmult },
    ],
  ],
  schnorr: [
    [
      'tiny-secp256k1',
      {
        keygen() {
          const secretKey = crypto.getRandomValues(new Uint8Array(32));
          return { secretKey, publicKey: tiny.xOnlyPointFromScalar(secretKey) };
        },
        sign: (message, key) => tiny.signSchnorr(message, key),
        verify: (signature, message, key) => tiny.verifySchnorr(message, key, signature),
      },
    ],
  ],
  sm2: [
    [
      'sm-crypto',
      {
        keygen: () => renamed(sm2.generateKeyPairHex()),
        encrypt: (message, key) => sm2.doEncrypt([...message], key),
        decrypt: (ciphertext, key) => sm2.doDecrypt(ciphertext, key, 1, { output: 'array' }),
      },
    ],
  ],
};
