// What a caller may pass, and the error for each thing that they may not.
import { expect, test } from 'vitest';
import { concat, times, toHex, utf8 } from '../support/bytes.js';
import { describeCurves, describeEveryCurve } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { HASHES } from '../support/facts.js';
import { signers } from '../support/fixtures.js';
import { modelOf } from '../support/model.js';
import { unhedged } from '../support/unhedged.js';

const PEM = '-----BEGIN PUBLIC KEY-----\nAAAA\n-----END PUBLIC KEY-----\n';

/** Values that are not bytes, though some look as if they held `bytes`. */
const notBytes = (bytes) => [
  undefined,
  null,
  7,
  7n,
  true,
  Symbol('key'),
  {},
  Object.create(null),
  [...bytes],
  Uint16Array.from(bytes),
  Int8Array.from(bytes),
  bytes.slice().buffer,
  new DataView(bytes.slice().buffer),
  { ...bytes, length: bytes.length, [Symbol.toStringTag]: 'Uint8Array' },
  Object.create(Uint8Array.prototype),
  new Proxy(bytes, {}),
];

describeEveryCurve((subject) => {
  const { curve, ecdsa, fieldBytes, orderBytes } = subject;
  const model = modelOf(subject);
  const { n } = model;
  const [{ secretKey, publicKey, message, signature }] = signers(subject, 1);
  const secretKeyCalls = (key) => [
    () => curve.getPublicKey(key),
    () => unhedged(curve).sign(message, key),
    () => curve.ecdh(key, publicKey),
    () => unhedged(curve).signEach([[message, key]]),
    () => curve.ecdhEach([[key, publicKey]]),
  ];

  test('keygen gives a fresh pair of the stated lengths', () => {
    const pairs = times(40, () => curve.keygen());
    for (const pair of pairs) expect(curve.getPublicKey(pair.secretKey)).toEqual(pair.publicKey);
    expect(new Set(pairs.map((pair) => toHex(pair.secretKey))).size).toBe(40);
    expect(curve.lengths).toEqual({
      secretKey: orderBytes,
      publicKey: 1 + 2 * fieldBytes,
      compressedPublicKey: 1 + fieldBytes,
      signature: 2 * orderBytes,
      sharedSecret: fieldBytes,
    });
    expect(pairs[0].secretKey).toHaveLength(orderBytes);
  });

  test('keygen refuses a seed or options, and can still be a callback', () => {
    for (const argument of [new Uint8Array(48), 'seed', { compressed: true }]) {
      expectError(() => curve.keygen(argument), 'INVALID_ARGUMENT', /no seed/);
    }
    for (const { secretKey } of [
      ...Array.from({ length: 2 }, curve.keygen),
      ...[1].map(curve.keygen),
    ]) {
      expect(curve.isValidSecretKey(secretKey)).toBe(true);
    }
  });

  test('refuses a secret key of 0, of n or more, or of the wrong length, and never quotes it', () => {
    const outOfRange = [
      0n,
      n,
      n + 1n,
      (1n << BigInt(8 * orderBytes)) - 1n,
      ...(ecdsa ? [] : [n - 1n]),
    ];
    const misfits = [
      new Uint8Array(0),
      secretKey.subarray(1),
      concat([1], secretKey),
      concat([0, 0], secretKey),
    ];
    for (const key of [
      ...outOfRange.map(model.scalar),
      ...misfits,
      new Uint8Array(100_000).fill(1),
    ]) {
      expect(curve.isValidSecretKey(key)).toBe(false);
      for (const call of secretKeyCalls(key)) {
        expect(expectError(call, 'INVALID_SECRET_KEY').message).not.toMatch(/[0-9a-f]{12}/i);
      }
    }
    expectError(
      () => curve.sign(message, misfits[1]),
      'INVALID_SECRET_KEY',
      new RegExp(`${orderBytes}.*${orderBytes - 1}`),
    );
    expect(curve.isValidSecretKey(secretKey)).toBe(true);
    expect(unhedged(curve).sign(message, secretKey)).toEqual(signature);
  });

  test('takes a secret key padded to the field only where the field is longer', () => {
    const padded = concat([0], secretKey);
    expect(curve.isValidSecretKey(padded)).toBe(fieldBytes > orderBytes);
    if (fieldBytes <= orderBytes) return;
    expect(secretKeyCalls(padded).map((call) => call())).toEqual(
      secretKeyCalls(secretKey).map((call) => call()),
    );
  });
});

// The checks below come before any arithmetic, so one curve of each family stands for all.
describeCurves(['p256', 'k283'], (subject) => {
  const { curve } = subject;
  const [{ secretKey, publicKey, message, signature }] = signers(subject, 1);
  const prepared = curve.prepare(publicKey);

  test('only a Uint8Array is a key or a signature', () => {
    const wrong = (bytes) => [...notBytes(bytes), toHex(bytes), PEM];
    for (const key of wrong(secretKey)) {
      expect(curve.isValidSecretKey(key)).toBe(false);
      expectError(() => curve.getPublicKey(key), 'INVALID_ARGUMENT', /secret ?key/i);
      expectError(() => curve.sign(message, key), 'INVALID_ARGUMENT', /Uint8Array/);
      expectError(() => curve.ecdh(key, publicKey), 'INVALID_ARGUMENT');
    }
    for (const key of wrong(publicKey)) {
      expect(curve.isValidPublicKey(key)).toBe(false);
      expectError(() => curve.verify(signature, message, key), 'INVALID_ARGUMENT', /public ?key/i);
      expectError(() => curve.ecdh(secretKey, key), 'INVALID_ARGUMENT');
      expectError(() => curve.convertPublicKey(key), 'INVALID_ARGUMENT');
      expectError(() => curve.prepare(key), 'INVALID_ARGUMENT');
    }
    for (const bad of wrong(signature)) {
      expectError(() => curve.verify(bad, message, publicKey), 'INVALID_ARGUMENT', /signature/);
      expectError(() => prepared.verify(bad, message), 'INVALID_ARGUMENT');
      expectError(() => curve.convertSignature(bad, 'compact', 'der'), 'INVALID_ARGUMENT');
    }
  });

  test('an error names a hex or PEM string, and does not quote it', () => {
    const hex = toHex(secretKey);
    const error = expectError(() => curve.sign(message, hex), 'INVALID_ARGUMENT', /hex/);
    expect(error.message).not.toContain(hex.slice(2, 10));
    expectError(() => curve.verify(signature, message, PEM), 'INVALID_ARGUMENT', /PEM/);
  });

  test('a message is bytes or a string', () => {
    for (const bad of notBytes(message)) {
      expectError(() => curve.sign(bad, secretKey), 'INVALID_ARGUMENT', /message/);
      expectError(() => curve.verify(signature, bad, publicKey), 'INVALID_ARGUMENT');
      expectError(() => curve.verify(new Uint8Array(1), bad, publicKey), 'INVALID_ARGUMENT');
    }
  });

  test('a string is UTF-8, never hex, and has no lone surrogate', () => {
    const long = times(4, (pad) => `${'a'.repeat(pad)}${'🔑'.repeat(40_000)}é`);
    for (const text of ['', 'deadbeef', '0x00', 'a\0b', '\ufeffbom', '\ufffd', 'ü€🔑', ...long]) {
      const expected = unhedged(curve).sign(utf8(text), secretKey);
      expect(unhedged(curve).sign(text, secretKey)).toEqual(expected);
      expect(unhedged(curve).signEach([[text, secretKey]])).toEqual([expected]);
      expect(curve.verify(expected, text, publicKey)).toBe(true);
    }
    for (const text of ['\ud800', 'a\udc00', '\udc00\ud800', `${long[0]}\ud83d`]) {
      expectError(() => curve.sign(text, secretKey), 'INVALID_ARGUMENT', /surrogate/);
      expectError(() => curve.verify(signature, text, publicKey), 'INVALID_ARGUMENT', /surrogate/);
    }
  });

  test('a hash goes by its common spellings', () => {
    const spellings = {
      sha1: ['SHA-1', 'SHA1'],
      sha256: ['SHA-256', 'SHA256', 'sha-256'],
      sha512: ['SHA-512'],
      sm3: ['SM3'],
    };
    for (const [hash, others] of Object.entries(spellings)) {
      const expected = unhedged(curve).sign(message, secretKey, { hash });
      for (const other of others)
        expect(unhedged(curve).sign(message, secretKey, { hash: other })).toEqual(expected);
    }
  });

  test('a digest is bytes, exactly as many as the hash gives', () => {
    for (const [hash, length] of Object.entries(HASHES)) {
      const options = { hash, prehashed: true };
      for (const bad of [0, length - 1, length + 1].map((size) => new Uint8Array(size))) {
        expectError(
          () => curve.sign(bad, secretKey, options),
          'INVALID_ARGUMENT',
          new RegExp(`${length}`),
        );
        expectError(() => curve.verify(signature, bad, publicKey, options), 'INVALID_ARGUMENT');
      }
      expectError(() => curve.sign('a'.repeat(length), secretKey, options), 'INVALID_ARGUMENT');
    }
  });

  const withOptions = {
    getPublicKey: (options) => curve.getPublicKey(secretKey, options),
    convertPublicKey: (options) => curve.convertPublicKey(publicKey, options),
    sign: (options) => curve.sign(message, secretKey, options),
    verify: (options) => curve.verify(signature, message, publicKey, options),
    'prepared verify': (options) => prepared.verify(signature, message, options),
    ecdh: (options) => curve.ecdh(secretKey, publicKey, options),
    signEach: (options) => curve.signEach([[message, secretKey]], options),
    verifyEach: (options) => curve.verifyEach([[signature, message, publicKey]], options),
    ecdhEach: (options) => curve.ecdhEach([[secretKey, publicKey]], options),
    'an empty batch': (options) => curve.signEach([], options),
  };

  test.for(Object.keys(withOptions))('%s takes an object of known options, or none', (name) => {
    const call = withOptions[name];
    const shape = (result) => (name.startsWith('sign') ? result.length : result);
    expect(shape(call({}))).toEqual(shape(call(undefined)));
    expectError(() => call({ compresed: true }), 'INVALID_ARGUMENT', /compresed/);
    for (const bad of [
      true,
      'der',
      1,
      ['der'],
      secretKey,
      { signal: new AbortController().signal },
    ]) {
      expectError(() => call(bad), 'INVALID_ARGUMENT');
    }
  });

  test.for([
    ['getPublicKey', 'compressed', [1, 'true', null]],
    ['convertPublicKey', 'compressed', [0]],
    ['ecdh', 'cofactor', [1, 'yes']],
    ['ecdh', 'hash', ['sha256']],
    ['sign', 'hash', ['md5', 'sha3-256', 'sha512-256', '', 'constructor', '__proto__', 256]],
    ['sign', 'format', ['DER ', 'raw', 'toString', 0]],
    ['sign', 'lowS', [1, 'false']],
    ['sign', 'prehashed', [1]],
    ['sign', 'prehash', [false]],
    ['sign', 'extraEntropy', ['entropy', 1, [1]]],
    ['verify', 'extraEntropy', [true]],
    ['verify', 'format', ['auto']],
    ['verify', 'lowS', [0]],
  ])('%s refuses a wrong %s, by name', ([name, option, values]) => {
    for (const value of values) {
      expectError(
        () => withOptions[name]({ [option]: value }),
        'INVALID_ARGUMENT',
        new RegExp(option),
      );
    }
  });

  test('an option that is undefined takes its default', () => {
    const unset = { hash: undefined, format: undefined, lowS: undefined, extraEntropy: undefined };
    expect(curve.verify(withOptions.sign(unset), message, publicKey)).toBe(true);
  });

  test('only SM2 takes an ID', () => {
    expect(() => withOptions.sign({ id: 'Alice' })).toThrow(/\bid\b/);
  });

  test('convertSignature needs both formats', () => {
    for (const formats of [[], ['compact'], ['compact', 'pem'], ['p1363', 'der']]) {
      expectError(() => curve.convertSignature(signature, ...formats), 'INVALID_ARGUMENT');
    }
  });

  test('methods need no `this`', () => {
    const { sign, verify } = curve;
    expect(verify(sign(message, secretKey), message, publicKey)).toBe(true);
  });
});
