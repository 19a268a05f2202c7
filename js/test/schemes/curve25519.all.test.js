// The corners of Ed25519 and X25519, and agreement with the platform's WebCrypto.
import * as noble from '@noble/curves/ed25519.js';
import { ed25519, x25519 } from 'curvecraft';
import { describe, expect, test } from 'vitest';
import {
  concat,
  flipBit,
  fromHex,
  seeded,
  times,
  toBigInt,
  toHex,
  utf8,
} from '../support/bytes.js';
import { isBuilt } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { craftedItems, equations, lenient, littleEndian, N, P } from './edwards.js';

const { subtle } = crypto;
const bytes = async (promise) => new Uint8Array(await promise);

describe.runIf(isBuilt('ed25519'))('ed25519', () => {
  const isStrict = (encoded) =>
    toHex(lenient(encoded).toBytes()) === toHex(encoded) && !lenient(encoded).isSmallOrder();

  test.each(['strict', 'zip215'])(
    'torsion and odd encodings under %s, in every kind of call',
    async (rules) => {
      const items = craftedItems();
      const expected = items.map(([signature, message, key]) => {
        const { exact, cofactored } = equations(signature, message, key);
        if (rules === 'zip215') return cofactored;
        return isStrict(key) ? exact && isStrict(signature.subarray(0, 32)) : 'throws';
      });
      expect(new Set(expected).size).toBe(rules === 'strict' ? 3 : 2);
      const options = rules === 'strict' ? undefined : { rules };
      for (const [i, [signature, message, key]] of items.entries()) {
        const prepared = ed25519.prepare(key);
        for (const call of [
          () => ed25519.verify(signature, message, key, options),
          () => prepared.verify(signature, message, options),
        ]) {
          if (expected[i] === 'throws')
            expectError(call, 'INVALID_PUBLIC_KEY', /small order|reduced/);
          else expect(call(), `item ${i}`).toBe(expected[i]);
        }
        expect(ed25519.isValidPublicKey(key)).toBe(isStrict(key));
      }
      const verdicts = expected.map((verdict) => verdict === true);
      expect(ed25519.verifyEach(items, options)).toEqual(verdicts);
      expect(await ed25519.verifyEachAsync(items, { rules })).toEqual(verdicts);
    },
  );

  test('s + n is refused under both rules', () => {
    const { secretKey, publicKey } = ed25519.keygen();
    const signature = ed25519.sign('m', secretKey);
    const high = concat(
      signature.subarray(0, 32),
      littleEndian(toBigInt(signature.slice(32).reverse()) + N),
    );
    for (const rules of ['strict', 'zip215'])
      expect(ed25519.verify(high, 'm', publicKey, { rules })).toBe(false);
    expectError(
      () => ed25519.verify(signature, 'm', publicKey, { rules: 'rfc' }),
      'INVALID_ARGUMENT',
      /zip215/,
    );
  });

  test('a secret key of 64 bytes must end with its own public key', () => {
    const { secretKey, publicKey } = ed25519.keygen();
    const whole = concat(secretKey, publicKey);
    expect(ed25519.sign('m', whole)).toEqual(ed25519.sign('m', secretKey));
    expect(ed25519.getPublicKey(whole)).toEqual(publicKey);
    for (const key of [256, 400, 511].map((bit) => flipBit(whole, bit))) {
      expect(ed25519.isValidSecretKey(key)).toBe(false);
      for (const call of [
        () => ed25519.getPublicKey(key),
        () => ed25519.sign('m', key),
        () => ed25519.sign(new Uint8Array(300_000), key),
        () =>
          ed25519.signEach([
            ['m', whole],
            ['m', key],
          ]),
      ])
        expectError(call, 'INVALID_SECRET_KEY', /second half/);
    }
  });

  test('agrees with WebCrypto both ways', async () => {
    const ours = ed25519.keygen();
    const imported = await subtle.importKey('raw', ours.publicKey, 'Ed25519', false, ['verify']);
    expect(
      await subtle.verify('Ed25519', imported, ed25519.sign('m', ours.secretKey), utf8('m')),
    ).toBe(true);
    const theirs = await subtle.generateKey('Ed25519', true, ['sign']);
    const signature = await bytes(subtle.sign('Ed25519', theirs.privateKey, utf8('m')));
    expect(
      ed25519.verify(signature, 'm', await bytes(subtle.exportKey('raw', theirs.publicKey))),
    ).toBe(true);
  });
});

describe.runIf(isBuilt('x25519'))('x25519', () => {
  const random = seeded('x25519');

  test('RFC 7748, sections 5.2 and 6.1', () => {
    const agree = (k, u) => toHex(x25519.ecdh(fromHex(k), fromHex(u)));
    expect(
      agree(
        'a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4',
        'e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c',
      ),
    ).toBe('c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552');
    expect(
      agree(
        '4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d',
        'e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493',
      ),
    ).toBe('95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957');
    let [k, u] = times(2, () => littleEndian(9n));
    for (let i = 0; i < 1000; i++) [k, u] = [x25519.ecdh(k, u), k];
    expect(toHex(k)).toBe('684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51');
    const alice = '77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a';
    expect(toHex(x25519.getPublicKey(fromHex(alice)))).toBe(
      '8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a',
    );
    expect(agree(alice, 'de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f')).toBe(
      '4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742',
    );
  });

  test('any bytes are a point, on the curve or its twist, reduced or not', async () => {
    const edges = [2n, 3n, 4n, 5n, P - 2n, P + 2n, P + 18n].flatMap((u) => [u, u + (1n << 255n)]);
    const points = [...edges.map(littleEndian), ...times(40, () => random.bytes(32))];
    const secrets = [
      new Uint8Array(32),
      new Uint8Array(32).fill(255),
      ...times(5, () => random.bytes(32)),
    ];
    const items = points.map((u, i) => [secrets[i % secrets.length], u]);
    const expected = items.map((item) => noble.x25519.getSharedSecret(...item));
    // u = 2 is on the twist, as u³ + 486662u² + u is no square.
    expect(noble.ed25519.Point.Fp.pow(8n + 4n * 486662n + 2n, (P - 1n) / 2n)).toBe(P - 1n);
    expect(items.map((item) => x25519.ecdh(...item))).toEqual(expected);
    expect(x25519.ecdhEach(items)).toEqual(expected);
    expect(await x25519.ecdhEachAsync(items)).toEqual(expected);
    expect(points.every(x25519.isValidPublicKey)).toBe(true);
    for (const k of secrets) expect(x25519.getPublicKey(k)).toEqual(noble.x25519.getPublicKey(k));
  });

  test('a point of small order throws, and in a batch is null and harms no other', () => {
    const ofOrder8 = [
      325606250916557431795983626356110631294008115727848805560023387167927233504n,
      39382357235489614581723060781553021112529911719440698176882885853963445705823n,
    ];
    const small = [0n, 1n, P - 1n, P, P + 1n, ...ofOrder8]
      .flatMap((u) => [u, u + (1n << 255n)])
      .map(littleEndian);
    const { secretKey, publicKey } = x25519.keygen();
    for (const u of small) {
      expectError(() => x25519.ecdh(secretKey, u), 'INVALID_PUBLIC_KEY', /small order/);
      expect(x25519.isValidPublicKey(u)).toBe(false);
    }
    const bad = [...small, publicKey.subarray(1)];
    const shared = x25519.ecdh(secretKey, publicKey);
    expect(
      x25519.ecdhEach(
        bad.flatMap((u) => [
          [secretKey, u],
          [secretKey, publicKey],
        ]),
      ),
    ).toEqual(bad.flatMap(() => [null, shared]));
    expectError(
      () => x25519.ecdh(secretKey, concat([4], publicKey, publicKey)),
      'INVALID_PUBLIC_KEY',
      /but has 65/,
    );
    expectError(
      () => x25519.ecdh(concat(secretKey, publicKey), publicKey),
      'INVALID_SECRET_KEY',
      /but has 64/,
    );
    expectError(() => x25519.ecdh(secretKey, publicKey, { cofactor: true }), 'INVALID_ARGUMENT');
    expect(x25519.sign).toBeUndefined();
  });

  test('agrees with WebCrypto', async () => {
    const [ours, theirs] = [
      x25519.keygen(),
      await subtle.generateKey('X25519', true, ['deriveBits']),
    ];
    const imported = await subtle.importKey('raw', ours.publicKey, 'X25519', false, []);
    const expected = await bytes(
      subtle.deriveBits({ name: 'X25519', public: imported }, theirs.privateKey, 256),
    );
    expect(
      x25519.ecdh(ours.secretKey, await bytes(subtle.exportKey('raw', theirs.publicKey))),
    ).toEqual(expected);
  });
});
