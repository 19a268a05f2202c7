// SM2's encryption against OpenSSL and sm-crypto, and on damaged ciphertexts.
import { getCurve, p256, sm2 } from 'curvecraft';
import { groupOf } from 'curvecraft/group';
import smCrypto from 'sm-crypto';
import { expect, onTestFinished, test, vi } from 'vitest';
import { concat, flipBit, fromHex, seeded, times, toBytes, toHex, utf8 } from '../support/bytes.js';
import { describeCurves } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { opensslSm2Cipher } from '../support/openssl.js';

const FORMATS = ['c1c3c2', 'c1c2c3', 'der'];

describeCurves(['sm2'], (facts) => {
  const random = seeded('encryption');
  const { secretKey, publicKey } = sm2.keygen();
  const refuses = (ciphertext, options, key = secretKey) =>
    expectError(() => sm2.decrypt(ciphertext, key, options), 'DECRYPTION_FAILED');

  /** Has the CSPRNG give this scalar as every candidate, for as many draws as are listed. */
  function withNonces(...nonces) {
    const spy = vi.spyOn(crypto, 'getRandomValues');
    onTestFinished(() => spy.mockRestore());
    for (const k of nonces) {
      spy.mockImplementationOnce((bytes) =>
        bytes.set(concat(...times(bytes.length / 32, () => toBytes(k, 32)))),
      );
    }
    return spy;
  }

  test.each([8, 31, 32, 33, 127, 128, 300, 70_000])(
    '%i bytes, both ways with OpenSSL',
    (length) => {
      const [message, der] = [random.bytes(length), { format: 'der' }];
      const ours = sm2.encrypt(message, publicKey, der);
      expect(toHex(opensslSm2Cipher(facts, '-decrypt', ours, secretKey))).toBe(toHex(message));
      const theirs = opensslSm2Cipher(facts, '-encrypt', message, publicKey);
      expect(toHex(sm2.decrypt(theirs, secretKey, der))).toBe(toHex(message));
    },
  );

  test.each([
    [undefined, 1],
    ['c1c2c3', 0],
  ])('the format %s, both ways with sm-crypto', (format, mode) => {
    for (const text of times(10, (i) => '你好, world '.repeat(1 + i))) {
      const theirs = fromHex(smCrypto.sm2.doEncrypt(text, toHex(publicKey), mode));
      expect(sm2.decrypt(theirs, secretKey, { format })).toEqual(utf8(text));
      const ours = sm2.encrypt(text, sm2.convertPublicKey(publicKey, { compressed: true }), {
        format,
      });
      expect(ours[0]).toBe(4);
      expect(smCrypto.sm2.doDecrypt(toHex(ours.subarray(1)), toHex(secretKey), mode)).toBe(text);
    }
  });

  test('a C1 that is a compressed point is read', () => {
    for (const format of ['c1c3c2', 'c1c2c3']) {
      for (const _ of times(8)) {
        const sealed = sm2.encrypt('message', publicKey, { format });
        const [point, rest] = [sealed.subarray(0, 65), sealed.subarray(65)];
        const shorter = concat(sm2.convertPublicKey(point, { compressed: true }), rest);
        expect(sm2.decrypt(shorter, secretKey, { format })).toEqual(utf8('message'));
      }
    }
  });

  test('a C1 whose x begins with 4 or 0 is read with or without its prefix, and in DER', () => {
    const startsWith = (byte) =>
      times(4000, (i) => BigInt(i + 1)).find((k) => sm2.getPublicKey(toBytes(k, 32))[1] === byte);
    for (const k of [4, 0].map(startsWith)) {
      const spy = withNonces(k, k);
      const [plain, der] = ['c1c3c2', 'der'].map((format) =>
        sm2.encrypt('message', publicKey, { format }),
      );
      spy.mockRestore();
      expect(plain.subarray(0, 65)).toEqual(sm2.getPublicKey(toBytes(k, 32)));
      for (const one of [plain, plain.subarray(1)])
        expect(sm2.decrypt(one, secretKey)).toEqual(utf8('message'));
      expect(opensslSm2Cipher(facts, '-decrypt', der, secretKey)).toEqual(utf8('message'));
      expect(sm2.decrypt(der, secretKey, { format: 'der' })).toEqual(utf8('message'));
    }
  });

  test('a nonce whose mask is zeros is drawn again, and such a ciphertext is refused', () => {
    const sm3 = (...parts) => fromHex(smCrypto.sm3([...concat(...parts)]));
    const sharedOf = (k) => groupOf(sm2).multiply(publicKey, toBytes(k, 32)).subarray(1);
    const k = times(8000, (i) => BigInt(i + 1)).find(
      (k) => sm3(sharedOf(k), [0, 0, 0, 1])[0] === 0,
    );
    const [point, shared] = [sm2.getPublicKey(toBytes(k, 32)), sharedOf(k)];
    refuses(concat(point, sm3(shared.subarray(0, 32), [7], shared.subarray(32)), [7]));
    withNonces(k);
    const ciphertext = sm2.encrypt(Uint8Array.of(7), publicKey);
    expect(ciphertext.subarray(0, 65)).not.toEqual(point);
    expect(sm2.decrypt(ciphertext, secretKey)).toEqual(Uint8Array.of(7));
  });

  test.each(FORMATS)('%s: no bit can change, nor the length, the format or the key', (format) => {
    const ciphertext = sm2.encrypt('short', publicKey, { format });
    for (const bit of times(8 * ciphertext.length)) refuses(flipBit(ciphertext, bit), { format });
    for (const length of times(ciphertext.length))
      refuses(ciphertext.subarray(0, length), { format });
    refuses(concat(ciphertext, [0]), { format });
    for (const other of FORMATS.filter((one) => one !== format))
      refuses(ciphertext, { format: other });
    refuses(ciphertext, { format }, sm2.keygen().secretKey);
    expect(sm2.decrypt(ciphertext, secretKey, { format })).toEqual(utf8('short'));
  });

  test('a message has 1 byte to 16 MiB', () => {
    const longest = Buffer.alloc(16 << 20, 'pattern');
    const der = { format: 'der' };
    expect(longest.equals(sm2.decrypt(sm2.encrypt(longest, publicKey, der), secretKey, der))).toBe(
      true,
    );
    for (const empty of ['', new Uint8Array()])
      expectError(() => sm2.encrypt(empty, publicKey), 'INVALID_ARGUMENT', /empty/);
    for (const long of [new Uint8Array((16 << 20) + 1), `${'é'.repeat(8 << 20)}a`]) {
      expectError(() => sm2.encrypt(long, publicKey), 'LIMIT_EXCEEDED');
    }
    expectError(() => sm2.decrypt(new Uint8Array(17 << 20), secretKey), 'LIMIT_EXCEEDED');
  });

  test('bad keys and options get the errors of the other calls', () => {
    expectError(
      () => sm2.encrypt('m', flipBit(publicKey, 100)),
      'INVALID_PUBLIC_KEY',
      /not on the curve/,
    );
    expectError(() => sm2.encrypt('m', publicKey.subarray(1)), 'INVALID_PUBLIC_KEY', /but has 64/);
    expectError(
      () => sm2.encrypt('m', publicKey, { format: 'asn1' }),
      'INVALID_ARGUMENT',
      /c1c3c2/,
    );
    expectError(
      () => sm2.decrypt(sm2.encrypt('m', publicKey), new Uint8Array(32)),
      'INVALID_SECRET_KEY',
    );
    expectError(() => sm2.decrypt('04ab', secretKey), 'INVALID_ARGUMENT', /hex/);
    expect([getCurve('sm2').encrypt, p256.encrypt]).toEqual([sm2.encrypt, undefined]);
  });
});
