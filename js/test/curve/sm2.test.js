// The SM2 signature scheme (GB/T 32918.2), against the `openssl` command and against the book.
import { expect, test } from 'vitest';
import { concat, seeded, times, toBigInt, toBytes, utf8 } from '../support/bytes.js';
import { describeCurves } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { signers } from '../support/fixtures.js';
import { invert, mod, modelOf } from '../support/model.js';
import { digest, opensslSm2Sign, opensslSm2Verify } from '../support/openssl.js';
import { nonce } from '../support/rfc6979.js';
import { unhedged } from '../support/unhedged.js';

const DEFAULT_ID = '1234567812345678';
const TEXT = '国密签名 — naïve 🔑';

describeCurves(['sm2'], (subject) => {
  const { curve: sm2 } = subject;
  const model = modelOf(subject);
  const { n } = model;
  const [{ secretKey, publicKey, message, signature }] = signers(subject, 1);

  /** e = SM3(Z_A ‖ M). */
  function challenge(id, key, bytes) {
    const { a, b, gx, gy } = sm2.params;
    const constants = [a, b, gx, gy].map(model.coordinate);
    const z = digest(
      'sm3',
      concat(toBytes(BigInt(8 * id.length), 2), id, ...constants, key.slice(1)),
    );
    return digest('sm3', Buffer.concat([z, bytes]));
  }

  function expectedSignature(key, e, extra = []) {
    const k = nonce(subject, 'sm3', key, e, concat(utf8('SM2'), extra));
    const d = toBigInt(key);
    const r = (toBigInt(e) + model.timesG(k).x) % n;
    return model.join(r, mod((k - r * d) * invert(1n + d, n), n));
  }

  test.for([
    ['the default ID', undefined, utf8(DEFAULT_ID)],
    ['the empty ID', '', utf8('')],
    ['a non-ASCII ID', '张三@example.com', utf8('张三@example.com')],
    ['an ID of 300 bytes', new Uint8Array(300).fill(200), new Uint8Array(300).fill(200)],
  ])('agrees with OpenSSL both ways on %s', ([, id, idBytes]) => {
    const keys = sm2.keygen();
    const options = { id, format: 'der' };
    const ours = unhedged(sm2).sign(TEXT, keys.secretKey, options);
    expect(opensslSm2Verify(subject, ours, utf8(TEXT), keys.publicKey, idBytes)).toBe(true);
    expect(opensslSm2Verify(subject, ours, utf8(TEXT), keys.publicKey, utf8('other'))).toBe(false);
    const theirs = opensslSm2Sign(subject, utf8(TEXT), keys.secretKey, idBytes);
    const compressed = sm2.convertPublicKey(keys.publicKey, { compressed: true });
    expect(sm2.verify(theirs, TEXT, keys.publicKey, options)).toBe(true);
    expect(sm2.verify(theirs, TEXT, compressed, options)).toBe(true);
    expect(sm2.prepare(compressed).verify(theirs, TEXT, options)).toBe(true);
    expect(sm2.verifyEach([[theirs, TEXT, compressed]], options)).toEqual([true]);
    expect(sm2.verify(theirs, TEXT, keys.publicKey, { ...options, id: 'other' })).toBe(false);
  });

  test('takes its nonce from RFC 6979, with "SM2" before any extra entropy', () => {
    const extraEntropy = seeded('sm2').bytes(32);
    for (const one of signers(subject, 8)) {
      const e = challenge(utf8(DEFAULT_ID), one.publicKey, one.message);
      expect(one.signature).toEqual(expectedSignature(one.secretKey, e));
      expect(sm2.sign(one.message, one.secretKey, { extraEntropy })).toEqual(
        expectedSignature(one.secretKey, e, extraEntropy),
      );
    }
  });

  test('prehashed means e, which may exceed n', () => {
    const e = challenge(utf8(DEFAULT_ID), publicKey, message);
    expect(unhedged(sm2).sign(e, secretKey, { prehashed: true })).toEqual(signature);
    for (const edge of [e, new Uint8Array(32), new Uint8Array(32).fill(255)]) {
      const signed = unhedged(sm2).sign(edge, secretKey, { prehashed: true });
      expect(signed).toEqual(expectedSignature(secretKey, edge));
      expect(sm2.verify(signed, edge, publicKey, { prehashed: true })).toBe(true);
    }
    expectError(
      () => sm2.sign(e, secretKey, { prehashed: true, id: 'A' }),
      'INVALID_ARGUMENT',
      /id/,
    );
  });

  test('a long message is hashed after Z_A, alone and in a batch', () => {
    const long = seeded('long').bytes(300_001);
    const expected = expectedSignature(secretKey, challenge(utf8(DEFAULT_ID), publicKey, long));
    expect(unhedged(sm2).sign(long, secretKey)).toEqual(expected);
    expect(unhedged(sm2).signEach([[long, secretKey]])).toEqual([expected]);
    expect(sm2.verify(expected, long, publicKey)).toBe(true);
    expect(sm2.verifyEach([[expected, long, publicKey]])).toEqual([true]);
    expect(sm2.prepare(publicKey).verify(expected, long)).toBe(true);
  });

  test('the length of an ID must fit 16 bits', () => {
    const id = Uint8Array.from(times(8191));
    const e = challenge(id, publicKey, message);
    expect(unhedged(sm2).sign(message, secretKey, { id })).toEqual(expectedSignature(secretKey, e));
    expectError(() => sm2.sign(message, secretKey, { id: new Uint8Array(8192) }), 'LIMIT_EXCEEDED');
  });

  test('refuses r + s = n, which would leave the key out of the equation', () => {
    const s = 12345n;
    const e = model.scalar(mod(n - s - model.timesG(s).x, n));
    expect(sm2.verify(model.join(n - s, s), e, publicKey, { prehashed: true })).toBe(false);
  });

  test('refuses r = 0 and s = 0 where the equation holds', () => {
    const d = toBigInt(secretKey);
    for (const [r, s] of [
      [0n, 5n],
      [5n, 0n],
    ]) {
      const e = model.scalar(mod(r - model.timesG(s + (r + s) * d).x, n));
      expect(sm2.verify(model.join(r, s), e, publicKey, { prehashed: true })).toBe(false);
    }
  });

  test('secret keys end at n − 2', () => {
    const last = model.scalar(n - 2n);
    expect(sm2.verify(sm2.sign(TEXT, last), TEXT, sm2.getPublicKey(last))).toBe(true);
    expect(sm2.isValidSecretKey(model.scalar(n - 1n))).toBe(false);
    expectError(() => sm2.sign(TEXT, model.scalar(n - 1n)), 'INVALID_SECRET_KEY');
  });

  test('other hashes, lowS and recovery are unsupported', () => {
    expect(unhedged(sm2).sign(message, secretKey, { hash: 'sm3' })).toEqual(signature);
    for (const options of [{ hash: 'sha256' }, { lowS: true }, { format: 'recovered' }]) {
      expectError(() => sm2.sign(message, secretKey, options), 'UNSUPPORTED');
      expectError(() => sm2.verify(signature, message, publicKey, options), 'UNSUPPORTED');
    }
  });

  test('an ID is a well-formed string or bytes', () => {
    for (const id of [5, null, [1], '\ud800']) {
      expectError(() => sm2.sign(message, secretKey, { id }), 'INVALID_ARGUMENT');
    }
  });
});
