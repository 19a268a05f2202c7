// EdDSA, X25519 and X448 against libsodium and node:crypto, and a message that changes as it is signed.
import crypto from 'node:crypto';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { ed448, ed25519, schnorr, x448, x25519 } from 'curvecraft';
import multipart from 'libsodium-wrappers';
import sodium from 'sodium-native';
import { expect, onTestFinished, test } from 'vitest';
import { nodeKeyPair } from '../../../scripts/support/node-key-pair.js';
import { times, toHex } from '../support/bytes.js';
import { isBuilt } from '../support/curves.js';
import { unhedged } from '../support/unhedged.js';
import { craftedItems } from './edwards.js';

const raw = (key) =>
  ['d', 'x'].map((name) => Buffer.from(key.export({ format: 'jwk' })[name], 'base64url'));

test.runIf(isBuilt('ed25519'))('Ed25519 signs as libsodium and OpenSSL do', () => {
  for (const message of times(200, (i) => crypto.randomBytes(i))) {
    const [publicKey, secretKey, expected] = [32, 64, 64].map((length) => Buffer.alloc(length));
    sodium.crypto_sign_keypair(publicKey, secretKey);
    sodium.crypto_sign_detached(expected, message, secretKey);
    expect(toHex(ed25519.sign(message, secretKey))).toBe(toHex(expected));

    const { privateKey } = nodeKeyPair('ed25519');
    const [seed, key] = raw(privateKey);
    const signature = crypto.sign(null, message, privateKey);
    expect(toHex(ed25519.sign(message, seed))).toBe(toHex(signature));
    expect(ed25519.verify(signature, message, key)).toBe(true);
  }
});

test.runIf(isBuilt('ed25519'))('the strict verdicts are libsodium’s', () => {
  const items = craftedItems();
  expect(ed25519.verifyEach(items)).toEqual(
    items.map((item) => sodium.crypto_sign_verify_detached(...item)),
  );
});

test.runIf(isBuilt('ed25519'))('Ed25519ph is libsodium’s multi-part signature', async () => {
  await multipart.ready;
  for (const message of times(50, (i) => crypto.randomBytes(i ** 3 * 3))) {
    const [{ privateKey, publicKey }, state] = [
      multipart.crypto_sign_keypair(),
      multipart.crypto_sign_init(),
    ];
    multipart.crypto_sign_update(state, message);
    const expected = multipart.crypto_sign_final_create(state, privateKey);
    expect(ed25519.sign(message, privateKey, { variant: 'ph' })).toEqual(expected);
    expect(ed25519.verify(expected, message, publicKey, { variant: 'ph' })).toBe(true);
  }
});

test.runIf(isBuilt('ed448'))('Ed448 signs as OpenSSL does', () => {
  for (const message of times(200, (i) => crypto.randomBytes(i))) {
    const { privateKey } = nodeKeyPair('ed448');
    const [[seed, key], signature] = [raw(privateKey), crypto.sign(null, message, privateKey)];
    expect(toHex(ed448.getPublicKey(seed))).toBe(toHex(key));
    expect(toHex(ed448.sign(message, seed))).toBe(toHex(signature));
    expect(ed448.verify(signature, message, key)).toBe(true);
  }
});

test.runIf(isBuilt('x448'))('X448 agrees with OpenSSL', () => {
  for (let i = 0; i < 200; i++) {
    const [own, other] = times(2, () => nodeKeyPair('x448'));
    const [[secretKey, publicKey], [, peer]] = [raw(own.privateKey), raw(other.privateKey)];
    const shared = crypto.diffieHellman({ privateKey: own.privateKey, publicKey: other.publicKey });
    expect(toHex(x448.getPublicKey(secretKey))).toBe(toHex(publicKey));
    expect(toHex(x448.ecdh(secretKey, peer))).toBe(toHex(shared));
  }
});

test.runIf(isBuilt('x25519'))('X25519 agrees with libsodium and OpenSSL', () => {
  for (let i = 0; i < 200; i++) {
    const [own, other] = times(2, () => nodeKeyPair('x25519'));
    const [[secretKey, publicKey], [, peer]] = [own, other].map(({ privateKey }) =>
      raw(privateKey),
    );
    const shared = crypto.diffieHellman({ privateKey: own.privateKey, publicKey: other.publicKey });
    expect(toHex(x25519.getPublicKey(secretKey))).toBe(toHex(publicKey));
    expect(toHex(x25519.ecdh(secretKey, peer))).toBe(toHex(shared));
    const point = crypto.randomBytes(32);
    sodium.crypto_scalarmult(shared, secretKey, point);
    expect(toHex(x25519.ecdh(secretKey, point))).toBe(toHex(shared));
  }
});

for (const scheme of [ed25519, ed448, schnorr]) {
  test.runIf(isBuilt(scheme.name))(
    `${scheme.name}: a changing message never reuses a nonce`,
    async () => {
      // Another thread turns one bit over and back, so that few messages, and so few nonces, occur.
      const message = new Uint8Array(new SharedArrayBuffer(300_000));
      const program = `const { workerData, parentPort } = require('node:worker_threads');
      parentPort.postMessage(0);
      for (;;) Atomics.xor(workerData, 5, 1);`;
      const worker = new Worker(program, { eval: true, workerData: message });
      onTestFinished(() => worker.terminate());
      await once(worker, 'message');

      const { secretKey } = scheme.keygen();
      const honest = [0, 1].map((bit) =>
        toHex(unhedged(scheme).sign(new Uint8Array(message.length).fill(bit, 5, 6), secretKey)),
      );
      let refused = 0;
      while (refused < 10) {
        let signature;
        try {
          signature = unhedged(scheme).sign(message, secretKey);
        } catch (error) {
          expect(error).toMatchObject({
            code: 'INVALID_ARGUMENT',
            message: expect.stringMatching(/changed/),
          });
          refused++;
        }
        if (signature) expect(honest).toContain(toHex(signature));
      }
    },
  );
}
