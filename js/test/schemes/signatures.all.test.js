// What EdDSA and Schnorr have in common, against the vectors and @noble/curves.
import * as noble448 from '@noble/curves/ed448.js';
import * as noble25519 from '@noble/curves/ed25519.js';
import * as nobleK1 from '@noble/curves/secp256k1.js';
import { ed448, ed25519, getCurve, listCurves, schnorr } from 'curvecraft';
import { describe, expect, inject, test } from 'vitest';
import { concat, flipBit, fromHex, seeded, times, toBytes, toHex, utf8 } from '../support/bytes.js';
import { isBuilt } from '../support/curves.js';
import { expectError, expectRejection } from '../support/errors.js';
import { unhedged } from '../support/unhedged.js';

const vectors = inject('vectors');
const ZEROS = new Uint8Array(32);
const PIECE = 1 << 17;

for (const [scheme, peer, peerSign, offCurve] of [
  [ed25519, noble25519.ed25519, noble25519.ed25519.sign, toBytes(2n, 32).reverse()],
  [ed448, noble448.ed448, noble448.ed448.sign, toBytes(2n, 57).reverse()],
  [schnorr, nobleK1.schnorr, (m, key) => nobleK1.schnorr.sign(m, key, ZEROS), toBytes(5n, 32)],
]) {
  describe.runIf(isBuilt(scheme.name))(scheme.name, () => {
    const random = seeded(scheme.name);
    const size = offCurve.length;
    const secretKey = random.bytes(size);
    const publicKey = peer.getPublicKey(secretKey);

    test('fresh keys and signatures are those of @noble/curves', () => {
      for (const length of times(24, (i) => i * i)) {
        const [keys, message] = [scheme.keygen(), random.bytes(length)];
        expect(keys.publicKey).toEqual(peer.getPublicKey(keys.secretKey));
        const signature = unhedged(scheme).sign(message, keys.secretKey);
        expect(signature).toEqual(peerSign(message, keys.secretKey));
        expect(scheme.verify(signature, message, keys.publicKey)).toBe(true);
      }
      expect(scheme.lengths).toEqual({ secretKey: size, publicKey: size, signature: 2 * size });
    });

    test.each([PIECE - 1, PIECE, PIECE + 1, 2 * PIECE, 3 * PIECE + 77])(
      'a message of %i bytes, in every kind of call',
      async (length) => {
        const message = random.bytes(length);
        const expected = peerSign(message, secretKey);
        const items = [
          ['short', secretKey],
          [message, secretKey],
        ];
        expect(unhedged(scheme).sign(message, secretKey)).toEqual(expected);
        expect(unhedged(scheme).signEach(items)[1]).toEqual(expected);
        expect((await unhedged(scheme).signEachAsync(items))[1]).toEqual(expected);
        expect(scheme.verify(expected, message, publicKey)).toBe(true);
        expect(scheme.prepare(publicKey).verify(expected, message)).toBe(true);
        expect(scheme.verify(expected, flipBit(message, 8 * length - 1), publicKey)).toBe(false);
      },
    );

    test('a long string is its UTF-8', () => {
      const text = 'é😀'.repeat(40_001);
      expect(unhedged(scheme).sign(text, secretKey)).toEqual(peerSign(utf8(text), secretKey));
    });

    test('no bit of a signature can change, nor its length', () => {
      const [signature, prepared] = [
        unhedged(scheme).sign('m', secretKey),
        scheme.prepare(publicKey),
      ];
      const wrong = [
        ...times(16 * size, (bit) => flipBit(signature, bit)),
        ...[0, size, 2 * size - 1].map((length) => signature.subarray(0, length)),
        concat(signature, [0]),
        concat(signature, signature),
        new Uint8Array(300),
      ];
      const verdicts = scheme.verifyEach([signature, ...wrong].map((one) => [one, 'm', publicKey]));
      expect(verdicts).toEqual([true, ...wrong.map(() => false)]);
      expect(wrong.filter((one) => prepared.verify(one, 'm'))).toEqual([]);
    });

    test.each([0, 1, 2, 3, 8, 9, 300])('a batch of %i is its single calls', async (count) => {
      const items = times(count, (i) => [random.bytes(i % 70), random.bytes(size)]);
      const signatures = items.map((item) => unhedged(scheme).sign(...item));
      expect(unhedged(scheme).signEach(items)).toEqual(signatures);
      expect(await unhedged(scheme).signEachAsync(items)).toEqual(signatures);
      const claims = items.map(([message, key], i) => [
        signatures[i],
        i % 4 === 1 ? 'other' : message,
        i % 4 === 2 ? offCurve : scheme.getPublicKey(key),
      ]);
      const expected = times(count, (i) => i % 4 === 0 || i % 4 === 3);
      expect(scheme.verifyEach(claims)).toEqual(expected);
      expect(await scheme.verifyEachAsync(claims)).toEqual(expected);
    });

    test('bad input gets a typed error, and the next call works', async () => {
      const signature = unhedged(scheme).sign('m', secretKey);
      for (const [key, why] of [
        [offCurve, /not on the curve/],
        [concat([2], publicKey), `${size} bytes, but has ${size + 1}`],
        [new Uint8Array(0), /but has 0/],
        [new Uint8Array(1000), /but has 1000/],
      ]) {
        expectError(() => scheme.verify(signature, 'm', key), 'INVALID_PUBLIC_KEY', why);
        expectError(() => scheme.verify(ZEROS, 'm', key), 'INVALID_PUBLIC_KEY', why);
        expectError(() => scheme.prepare(key), 'INVALID_PUBLIC_KEY', why);
        expect(scheme.isValidPublicKey(key)).toBe(false);
      }
      const short = secretKey.subarray(1);
      expectError(() => scheme.sign('m', short), 'INVALID_SECRET_KEY', `but has ${size - 1}`);
      const items = [
        ['m', secretKey],
        ['m', short],
      ];
      await expectRejection(() => scheme.signEachAsync(items), 'INVALID_SECRET_KEY', /index 1/);
      expectError(() => scheme.sign('m', toHex(secretKey)), 'INVALID_ARGUMENT', /hex/);
      expectError(
        () => scheme.sign('m', secretKey, { hash: 'sha256' }),
        'INVALID_ARGUMENT',
        /hash/,
      );
      expectError(() => scheme.getPublicKey(secretKey, { compressed: true }), 'INVALID_ARGUMENT');
      expectError(() => scheme.keygen(secretKey), 'INVALID_ARGUMENT', /no seed/);
      expect([secretKey, short, null, 'a'].map(scheme.isValidSecretKey)).toEqual([
        true,
        false,
        false,
        false,
      ]);
      expect([publicKey, null].map(scheme.isValidPublicKey)).toEqual([true, false]);
      expect(scheme.verify(signature, 'm', publicKey)).toBe(true);
    });

    test('a prepared key keeps its own copy', () => {
      const key = publicKey.slice();
      const prepared = scheme.prepare(key);
      key.fill(0);
      expect(prepared.verify(scheme.sign('m', secretKey), 'm')).toBe(true);
    });
  });
}

test.each(['ed25519', 'Ed25519', 'X25519', 'Ed448', 'x448', 'schnorr', '1.3.101.112'])(
  'getCurve says where %s is',
  (name) => {
    expect(listCurves()).not.toContain(name);
    expectError(() => getCurve(name), 'UNKNOWN_CURVE', /import \{ \w+ \} from 'curvecraft'/);
  },
);

describe.skipIf(vectors === null)('the vectors in ../shared/vectors', () => {
  test.runIf(isBuilt('ed25519'))('ed25519.json', () => {
    expect(vectors.ed25519).toHaveLength(48);
    for (const { secretKey, publicKey, msg, signature } of vectors.ed25519) {
      expect(toHex(ed25519.getPublicKey(fromHex(secretKey)))).toBe(publicKey);
      expect(toHex(ed25519.sign(fromHex(msg), fromHex(secretKey)))).toBe(signature);
      expect(ed25519.verify(...[signature, msg, publicKey].map(fromHex))).toBe(true);
    }
  });

  test.runIf(isBuilt('schnorr'))('bip340.json', () => {
    const items = vectors.bip340.map((one) => [one.signature, one.msg, one.publicKey].map(fromHex));
    expect(items).toHaveLength(19);
    expect(schnorr.verifyEach(items)).toEqual(vectors.bip340.map(({ valid }) => valid));
    for (const [i, { secretKey, auxRand, valid }] of vectors.bip340.entries()) {
      const [signature, message, key] = items[i];
      if (!schnorr.isValidPublicKey(key)) {
        expectError(() => schnorr.verify(...items[i]), 'INVALID_PUBLIC_KEY');
        continue;
      }
      expect(schnorr.verify(...items[i])).toBe(valid);
      expect(schnorr.prepare(key).verify(signature, message)).toBe(valid);
      if (!secretKey) continue;
      expect(schnorr.getPublicKey(fromHex(secretKey))).toEqual(key);
      expect(schnorr.sign(message, fromHex(secretKey), { extraEntropy: fromHex(auxRand) })).toEqual(
        signature,
      );
    }
  });
});

describe.runIf(isBuilt('schnorr'))('schnorr alone', () => {
  const { secretKey, publicKey } = nobleK1.schnorr.keygen();

  test('extraEntropy is true or 32 bytes, and true differs for equal items', () => {
    const signatures = schnorr.signEach(
      times(600, () => ['m', secretKey]),
      { extraEntropy: true },
    );
    expect(new Set(signatures.map(toHex)).size).toBe(600);
    expect(schnorr.verifyEach(signatures.map((one) => [one, 'm', publicKey]))).not.toContain(false);
    const long = new Uint8Array(2 * PIECE);
    expect(
      schnorr.verify(schnorr.sign(long, secretKey, { extraEntropy: true }), long, publicKey),
    ).toBe(true);
    for (const length of [0, 31, 33]) {
      const options = { extraEntropy: new Uint8Array(length) };
      expectError(() => schnorr.sign('m', secretKey, options), 'INVALID_ARGUMENT', /32 bytes/);
    }
  });

  test('a secret key is from 1 to n − 1', () => {
    const { n } = nobleK1.schnorr.Point.CURVE();
    expect(schnorr.getPublicKey(toBytes(n - 1n, 32))).toEqual(
      schnorr.getPublicKey(toBytes(1n, 32)),
    );
    for (const key of [0n, n])
      expectError(() => schnorr.sign('m', toBytes(key, 32)), 'INVALID_SECRET_KEY', /range/);
  });
});
