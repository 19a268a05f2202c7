import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { p256 as noble } from '@noble/curves/nist.js';
import { p256 } from 'curvecraft';
import { test } from 'vitest';
import { isBuilt } from '../support/curves.js';

test.runIf(isBuilt('p256'))("each row of the manual's table of differences holds", () => {
  const secretKey = new Uint8Array(32).fill(1);
  const publicKey = p256.getPublicKey(secretKey, { compressed: true });
  const message = new TextEncoder().encode('hello');

  assert.deepEqual(publicKey, noble.getPublicKey(secretKey));
  assert.deepEqual(
    p256.ecdh(secretKey, publicKey),
    noble.getSharedSecret(secretKey, publicKey).slice(1),
  );

  const fixed = { extraEntropy: false };
  const low = noble.sign(message, secretKey);
  assert.deepEqual(p256.sign(message, secretKey, { ...fixed, lowS: true }), low);
  const high = p256.sign(message, secretKey, fixed); // as for half of all messages
  assert.equal(noble.verify(high, message, publicKey), false);
  assert.equal(p256.verify(high, message, publicKey), true);
  assert.equal(p256.verify(high, message, publicKey, { lowS: true }), false);

  const recovered = noble.sign(message, secretKey, { format: 'recovered' });
  assert.deepEqual(
    p256.recoverPublicKey(recovered, message, { compressed: true }),
    noble.recoverPublicKey(recovered, message),
  );

  const digest = createHash('sha256').update(message).digest();
  assert.deepEqual(noble.sign(digest, secretKey, { prehash: false }), low);
  assert.deepEqual(p256.sign(digest, secretKey, { ...fixed, prehashed: true }), high);
  assert.equal(noble.sign(message, secretKey, { prehash: false }).length, 64);
  assert.throws(() => p256.sign(message, secretKey, { prehashed: true }));

  assert.throws(() => noble.verify(low.slice(1), message, publicKey));
  assert.equal(p256.verify(low.slice(1), message, publicKey), false);
  assert.equal(noble.verify(low, message, new Uint8Array(33)), false);
  assert.throws(() => p256.verify(low, message, new Uint8Array(33)), {
    code: 'INVALID_PUBLIC_KEY',
  });
  assert.throws(() => noble.sign('hello', secretKey));
  assert.deepEqual(p256.sign('hello', secretKey, fixed), high);

  const seed = new Uint8Array(48).fill(2);
  assert.deepEqual(noble.keygen(seed), noble.keygen(seed));
  assert.throws(() => p256.keygen(seed), { code: 'INVALID_ARGUMENT' });
});
