// The corners of Ed448 and X448, against @noble/curves.
import * as noble from '@noble/curves/ed448.js';
import { shake256 } from '@noble/hashes/sha3.js';
import { ed448, x448 } from 'curvecraft';
import { describe, expect, test } from 'vitest';
import {
  concat,
  flipBit,
  seeded,
  times,
  toBigInt,
  toBytes,
  toHex,
  utf8,
} from '../support/bytes.js';
import { isBuilt } from '../support/curves.js';
import { expectError } from '../support/errors.js';

const { Point } = noble.ed448;
const { p: P, n: N } = Point.CURVE();
const SIGN = 1n << 455n;

const littleEndian = (number, length = 57) => toBytes(number, length).reverse();
const numberOf = (bytes) => toBigInt(bytes.toReversed());

describe.runIf(isBuilt('ed448'))('ed448', () => {
  const random = seeded('ed448 corners');
  const quarter = Point.fromAffine({ x: 1n, y: 0n });
  const TORSION = [Point.ZERO, quarter, quarter.double(), quarter.negate()];
  const [a, r] = times(2, () => random.scalar(N));
  const withTorsion = (k) => TORSION.map((t) => Point.BASE.multiply(k).add(t).toBytes());
  const SMALL = TORSION.map((point) => point.toBytes());
  /** Of points of small order: y from p on, and a sign on x = 0. */
  const UNREDUCED = [P, P + SIGN, P + 1n, 1n + SIGN, P - 1n + SIGN].map((y) => littleEndian(y));
  const withSpareBits = (point) => times(7, (i) => flipBit(point, 448 + i));

  /** An item whose equation holds times the cofactor, if the two points are those of the scalars. */
  function craft([secret, key], [nonce, commitment]) {
    const message = random.bytes(8);
    const hashed = concat(utf8('SigEd448'), [0, 0], commitment, key, message);
    const s = (nonce + numberOf(shake256(hashed, { dkLen: 114 })) * secret) % N;
    return [concat(commitment, littleEndian(s)), message, key];
  }

  async function expectVerdict(items, verdict) {
    const prepared = items.map(([signature, message, key]) =>
      ed448.prepare(key).verify(signature, message),
    );
    for (const verdicts of [
      items.map((item) => ed448.verify(...item)),
      prepared,
      ed448.verifyEach(items),
      await ed448.verifyEachAsync(items),
    ]) {
      expect(verdicts).toEqual(items.map(() => verdict));
    }
  }

  test('the equation is multiplied by the cofactor, and R may have small order', async () => {
    const commitments = [
      ...withTorsion(r).map((one) => [r, one]),
      ...SMALL.map((one) => [0n, one]),
    ];
    const items = withTorsion(a).flatMap((key) => commitments.map((one) => craft([a, key], one)));
    expect(items.filter((item) => !noble.ed448.verify(...item))).toEqual([]);
    await expectVerdict(items, true);
  });

  test('an R or an s that is not canonical is false', async () => {
    const key = [a, withTorsion(a)[0]];
    const [signature, ...rest] = craft(key, [r, withTorsion(r)[0]]);
    const s = numberOf(signature.subarray(57));
    const items = [
      ...UNREDUCED.map((one) => craft(key, [0n, one])),
      ...withSpareBits(withTorsion(r)[0]).map((one) => craft(key, [r, one])),
      ...[s + N, s + 4n * N, s + SIGN].map((high) => [
        concat(signature.subarray(0, 57), littleEndian(high)),
        ...rest,
      ]),
    ];
    await expectVerdict(items, false);
  });

  test('a key of small order, or one that is not canonical, is refused', () => {
    const [honest] = withTorsion(a);
    for (const [keys, secret, why] of [
      [SMALL, 0n, /small order/],
      [UNREDUCED, 0n, /not reduced/],
      [withSpareBits(honest), a, /not reduced/],
    ]) {
      for (const key of keys) {
        const item = craft([secret, key], [r, withTorsion(r)[0]]);
        expectError(() => ed448.verify(...item), 'INVALID_PUBLIC_KEY', why);
        expectError(() => ed448.prepare(key), 'INVALID_PUBLIC_KEY', why);
        expect(ed448.verifyEach([item, item, item])).toEqual([false, false, false]);
        expect(ed448.isValidPublicKey(key)).toBe(false);
      }
    }
  });

  test('it has no rules, and no secret key but the seed', () => {
    const { secretKey, publicKey } = ed448.keygen();
    const item = [ed448.sign('m', secretKey), 'm', publicKey];
    expectError(() => ed448.verify(...item, { rules: 'zip215' }), 'INVALID_ARGUMENT', /'rules'/);
    const whole = concat(secretKey, publicKey);
    expectError(
      () => ed448.sign('m', whole),
      'INVALID_SECRET_KEY',
      /57 bytes on ed448, but has 114/,
    );
    expect(ed448.isValidSecretKey(whole)).toBe(false);
  });
});

describe.runIf(isBuilt('x448'))('x448', () => {
  const random = seeded('x448');
  const encode = (number) => littleEndian(number, 56);

  test('RFC 7748, section 5.2', () => {
    let [k, u] = [encode(5n), encode(5n)];
    for (let i = 0; i < 1000; i++) [k, u] = [x448.ecdh(k, u), k];
    expect(toHex(k)).toBe(
      'aa3b4749d55b9daf1e5b00288826c467274ce3ebbdd5c17b975e09d4af6c67cf10d087202db88286e2b79fceea3ec353ef54faa26e219f38',
    );
  });

  test('any bytes are a point, on the curve or its twist, reduced or not', async () => {
    const half = 1n << 224n;
    const edges = [2n, 3n, 5n, 6n, half - 1n, half, P - half, P - 2n, P + 2n, P + 5n, P + half];
    const points = [...edges.map(encode), ...times(20, () => random.bytes(56))];
    const secrets = [0n, P + half, 4n * N - 4n, 4n * N + 4n].map(encode).concat(random.bytes(56));
    const items = points.map((u, i) => [secrets[i % secrets.length], u]);
    const expected = items.map((item) => noble.x448.getSharedSecret(...item));
    // u = 6 is on the twist, as u³ + 156326u² + u is no square.
    expect(Point.Fp.pow(216n + 36n * 156326n + 6n, (P - 1n) / 2n)).toBe(P - 1n);
    expect(items.map((item) => x448.ecdh(...item))).toEqual(expected);
    expect(x448.ecdhEach(items)).toEqual(expected);
    expect(await Promise.all(items.map((item) => x448.ecdhAsync(...item)))).toEqual(expected);
    expect(points.every(x448.isValidPublicKey)).toBe(true);
    for (const k of secrets) expect(x448.getPublicKey(k)).toEqual(noble.x448.getPublicKey(k));
    expect(x448.lengths).toEqual({ secretKey: 56, publicKey: 56, sharedSecret: 56 });
  });

  test('the one secret key that is a multiple of the order is refused', () => {
    const [own, { secretKey, publicKey }] = [encode(4n * N), x448.keygen()];
    const items = [secretKey, own, secretKey].map((key) => [key, publicKey]);
    expect(x448.isValidSecretKey(own)).toBe(false);
    expectError(() => x448.getPublicKey(own), 'INVALID_SECRET_KEY', /multiple of the order/);
    expectError(() => x448.ecdh(own, publicKey), 'INVALID_SECRET_KEY', /multiple of the order/);
    expectError(() => x448.ecdhEach(items), 'INVALID_SECRET_KEY', /index 1/);
  });

  test('a point of small order throws, and in a batch is null and harms no other', () => {
    const small = [0n, 1n, P - 1n, P, P + 1n].map(encode);
    const { secretKey, publicKey } = x448.keygen();
    for (const u of small) {
      expectError(() => x448.ecdh(secretKey, u), 'INVALID_PUBLIC_KEY', /small order/);
      expect(x448.isValidPublicKey(u)).toBe(false);
    }
    const [long, shared] = [concat(publicKey, [0]), x448.ecdh(secretKey, publicKey)];
    const items = [...small, long].flatMap((u) => [u, publicKey].map((key) => [secretKey, key]));
    expect(x448.ecdhEach(items)).toEqual(times(12, (i) => (i % 2 ? shared : null)));
    expectError(
      () => x448.ecdh(secretKey, long),
      'INVALID_PUBLIC_KEY',
      /56 bytes, but has 57(?!.*x-only)/,
    );
    expectError(() => x448.ecdh(long, publicKey), 'INVALID_SECRET_KEY', /but has 57/);
    expect(x448.sign).toBeUndefined();
  });
});
