// Keys, a shared secret and a signature on P-256, each checked against node:crypto.
import assert from 'node:assert/strict';
import { createECDH, createPublicKey, verify } from 'node:crypto';
import { p256 } from 'curvecraft';

/** @type {(label: string, bytes: Uint8Array) => void} */
const show = (label, bytes) => console.log(label.padEnd(14), Buffer.from(bytes).toString('hex'));

const { secretKey, publicKey } = p256.keygen();
show('public key', p256.convertPublicKey(publicKey, { compressed: true }));

// The other side of the exchange is OpenSSL.
const other = createECDH('prime256v1');
const shared = p256.ecdh(secretKey, other.generateKeys());
assert.deepEqual(Buffer.from(shared), other.computeSecret(publicKey));
show('shared secret', shared);

const message = 'Signed with curvecraft';
const signature = p256.sign(message, secretKey, { format: 'der' });
assert.ok(p256.verify(signature, message, publicKey, { format: 'der' }));
show('signature', signature);

const [x, y] = [publicKey.subarray(1, 33), publicKey.subarray(33)].map((half) =>
  Buffer.from(half).toString('base64url'),
);
const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
assert.ok(verify('sha256', Buffer.from(message), key, signature));
console.log('node:crypto agrees on the shared secret and accepts the signature.');

const { name, kernels, fallbackReason } = p256.backend();
console.log(
  `Backend: ${name} (${kernels.join(', ')})${fallbackReason ? `; ${fallbackReason}` : ''}`,
);
