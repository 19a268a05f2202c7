// Agreement with the platform's WebCrypto, both ways: BoringSSL in Chromium, OpenSSL in Node.
import { expect, test } from 'vitest';
import { utf8 } from '../support/bytes.js';
import { describeCurves } from '../support/curves.js';

const { subtle } = crypto;
const bytes = async (promise) => new Uint8Array(await promise);

describeCurves(['p256', 'p384', 'p521'], ({ curve, fieldBits, fieldBytes }) => {
  const namedCurve = `P-${fieldBits}`;
  const text = 'Grüße, 世界';

  test.for(['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512'])('ECDSA with %s', async (hash) => {
    const algorithm = { name: 'ECDSA', namedCurve, hash };
    const ours = curve.keygen();
    const imported = await subtle.importKey('raw', ours.publicKey, algorithm, false, ['verify']);
    const signed = curve.sign(text, ours.secretKey, { hash });
    expect(await subtle.verify(algorithm, imported, signed, utf8(text))).toBe(true);

    const theirs = await subtle.generateKey(algorithm, true, ['sign']);
    const publicKey = await bytes(subtle.exportKey('raw', theirs.publicKey));
    const signature = await bytes(subtle.sign(algorithm, theirs.privateKey, utf8(text)));
    expect(curve.verify(signature, text, publicKey, { hash })).toBe(true);
    expect(curve.verify(signature, `${text}!`, publicKey, { hash })).toBe(false);
  });

  test('ECDH', async () => {
    const algorithm = { name: 'ECDH', namedCurve };
    const ours = curve.keygen();
    const theirs = await subtle.generateKey(algorithm, true, ['deriveBits']);
    const imported = await subtle.importKey('raw', ours.publicKey, algorithm, false, []);
    const expected = subtle.deriveBits(
      { name: 'ECDH', public: imported },
      theirs.privateKey,
      8 * fieldBytes,
    );
    const publicKey = await bytes(subtle.exportKey('raw', theirs.publicKey));
    expect(curve.ecdh(ours.secretKey, publicKey)).toEqual(await bytes(expected));
  });
});
