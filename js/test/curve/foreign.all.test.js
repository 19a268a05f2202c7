// Signatures as other programs give them, and errors that lead to the remedy.
import { expect, test } from 'vitest';
import { concat, seeded, toBigInt, toBytes } from '../support/bytes.js';
import { describeEveryCurve } from '../support/curves.js';
import { element } from '../support/der.js';
import { expectError } from '../support/errors.js';
import { signers } from '../support/fixtures.js';
import { unhedged } from '../support/unhedged.js';

describeEveryCurve((subject) => {
  const { curve, ecdsa, binary, orderBytes, orderBits } = subject;
  const [{ secretKey, publicKey, message, signature }, other] = signers(subject, 2);
  const [r, s] = [signature.slice(0, orderBytes), signature.slice(orderBytes)];
  const { n } = curve.params;
  const mirrored = concat(r, toBytes(n - toBigInt(s), orderBytes));
  const [low, high] = 2n * toBigInt(s) < n ? [signature, mirrored] : [mirrored, signature];

  test('sloppy DER is read, and verify stays strict', () => {
    const integers = concat(element(2, [0, 0], r), element(2, s));
    const sloppy = [
      element(0x30, integers),
      concat([0x30, 0x82, 0, integers.length], integers),
      concat([0x30, 0x80], integers, [0, 0]),
      element(0x30, [2, 0x81, r.length], r, element(2, s)),
    ];
    for (const given of sloppy) {
      expect(curve.convertSignature(given, 'ber', 'compact')).toEqual(signature);
      expect(curve.verify(given, message, publicKey, { format: 'der' })).toBe(false);
      for (let end = 0; end < given.length; end += 5) {
        expectError(
          () => curve.convertSignature(given.subarray(0, end), 'ber', 'der'),
          'INVALID_SIGNATURE',
        );
      }
    }
    for (const given of [
      concat(sloppy[0], [0]),
      element(0x30, integers, element(2, [1])),
      element(0x31, integers),
    ]) {
      expectError(
        () => curve.convertSignature(given, 'ber', 'der'),
        'INVALID_SIGNATURE',
        /two integers/,
      );
    }
  });

  test('r and s are taken apart, at any length', () => {
    const join = (r, s) => curve.convertSignature({ r, s }, 'parts', 'compact');
    expect(join(concat(new Uint8Array(300), r), s)).toEqual(signature);
    expect(join(Uint8Array.of(5), s)).toEqual(concat(toBytes(5n, orderBytes), s));
    for (const bad of [concat([1], r), new Uint8Array(0), toBytes(n, orderBytes)]) {
      expectError(() => join(bad, s), 'INVALID_SIGNATURE', /range/);
    }
    expectError(() => join(r, 5n), 'INVALID_ARGUMENT', /s must be/);
    expectError(
      () => curve.convertSignature(signature, 'parts', 'der'),
      'INVALID_ARGUMENT',
      /r and s/,
    );
  });

  test('s is lowered in ECDSA alone', () => {
    const lower = (given) => curve.convertSignature(given, 'compact', 'compact', { lowS: true });
    if (ecdsa) expect([low, high].map(lower)).toEqual([low, low]);
    else expectError(() => lower(high), 'UNSUPPORTED', /lowS/);
  });

  test('a recovery id is found, where there are any', () => {
    const add = (given, options, key = publicKey) =>
      curve.addRecoveryId(given, message, key, options);
    if (binary || !ecdsa) return expectError(() => add(signature), 'UNSUPPORTED', /recovery/);
    for (const given of [low, high]) {
      expect(add(given).subarray(1)).toEqual(given);
      expect(curve.recoverPublicKey(add(given), message)).toEqual(publicKey);
    }
    const der = curve.convertSignature(high, 'compact', 'der');
    expect(add(der, { format: 'der', lowS: true })).toEqual(add(low));
    expectError(() => add(low, {}, other.publicKey), 'INVALID_SIGNATURE', /does not verify/);
    expectError(
      () => curve.recoverPublicKey(concat([27], low), message),
      'INVALID_SIGNATURE',
      /Ethereum/,
    );
  });

  test('a digest of any hash is cut as the standard says', () => {
    const any = { prehashed: 'any' };
    if (!ecdsa)
      return expectError(() => curve.sign(new Uint8Array(32), secretKey, any), 'UNSUPPORTED');
    const random = seeded('digests');
    for (const length of [16, 21, 33, 67, 128]) {
      const digest = random.bytes(length);
      const signed = unhedged(curve).sign(digest, secretKey, any);
      // R = (e·G + r·Q)/s, so the nonce follows from the key.
      const e = toBigInt(digest) >> BigInt(Math.max(0, 8 * length - orderBits));
      const [r, s] = [signed.subarray(0, orderBytes), signed.subarray(orderBytes)].map(toBigInt);
      const power = (base, k) =>
        k === 0n ? 1n : ((k & 1n ? base : 1n) * power((base * base) % n, k >> 1n)) % n;
      const k = ((e + r * toBigInt(secretKey)) * power(s, n - 2n)) % n;
      const point = curve.getPublicKey(toBytes(k, orderBytes), { compressed: true });
      expect(toBigInt(point.subarray(1)) % n).toBe(r);
      expect(curve.verifyEach([[signed, digest, publicKey]], any)).toEqual([true]);
    }
    for (const length of [15, 129]) {
      expectError(
        () => curve.sign(new Uint8Array(length), secretKey, any),
        'INVALID_ARGUMENT',
        /16 to 128/,
      );
    }
  });

  test('errors name the remedy', () => {
    expectError(
      () => curve.sign(message, secretKey, { hash: 'keccak256' }),
      'INVALID_ARGUMENT',
      /prehashed: 'any'/,
    );
    for (const stream of [new ReadableStream(), new Blob([]), (async function* () {})()]) {
      expectError(() => curve.sign(stream, secretKey), 'INVALID_ARGUMENT', /recipe 'A large file'/);
    }
    for (const key of [
      element(4, publicKey),
      publicKey.subarray(1),
      concat([0xa5], new Uint8Array(11), publicKey),
    ]) {
      expectError(
        () => curve.verify(signature, message, key),
        'INVALID_PUBLIC_KEY',
        /importKeyFor/,
      );
    }
  });
});
