import assert from 'node:assert/strict';
import { verify } from 'node:crypto';

/** What comes before the point in a SubjectPublicKeyInfo. */
const SPKI_PREFIXES = {
  p256: '3059301306072a8648ce3d020106082a8648ce3d030107034200',
  k283: '305e301006072a8648ce3d020106052b81040010034a00',
};

/** Asserts that node:crypto accepts each signature of `signWith`, and which backend made it. */
export function assertSigned(signed, backendName, fallbackReason) {
  assert.ok(Array.isArray(signed) && signed.length > 0, JSON.stringify(signed));
  for (const { curve, message, signature, publicKey, backend } of signed) {
    const key = {
      key: Buffer.from(SPKI_PREFIXES[curve] + publicKey, 'hex'),
      format: 'der',
      type: 'spki',
    };
    assert.ok(verify('sha256', Buffer.from(message), key, Buffer.from(signature, 'hex')), curve);
    assert.match(backend.fallbackReason ?? '', fallbackReason ?? /^$/);
    assert.equal(backend.name, backendName);
  }
}
