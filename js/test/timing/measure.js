// Times one operation on a fixed secret and on random ones, in a random order.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { ed448, ed25519, getCurve, ristretto255, schnorr, x448, x25519 } from 'curvecraft';
import { groupOf } from 'curvecraft/group';
import { oprfOf } from 'curvecraft/oprf';
import { bitLength, concat, times, toBytes } from '../support/bytes.js';
import { FACTS } from '../support/facts.js';
import { groupCalls } from '../support/group-calls.js';
import { digest } from '../support/openssl.js';
import { candidates } from '../support/rfc6979.js';
import { unhedged } from '../support/unhedged.js';
import { variantCalls } from '../support/variant-calls.js';

const POOL = 1024;
/** The items of a batch: a vector's worth. */
const LANES = 8;
const WARM_UP = 0.1;

/** One curve for each method of multiplying and each kind of reduction. */
export const DEFAULT_CURVES = [
  'p256',
  'p384',
  'p521',
  'secp256k1',
  'sm2',
  'brainpoolP256r1',
  'k283',
  'b283',
  'ed25519',
  'x25519',
  'ed448',
  'x448',
  'schnorr',
  'ristretto255',
];

/** The facts of a curve, with the package's object as `curve`. */
export const subjectOf = (curve) => ({
  ...(FACTS.find(({ name }) => name === curve.name) ?? {
    name: curve.name,
    hash: 'sha256',
    orderBytes: curve.lengths?.secretKey ?? 32,
  }),
  curve,
});

/** A scheme that is an export of its own, or a curve by any of its names. */
export const findCurve = (name) =>
  ({ ed448, ed25519, ristretto255, schnorr, x448, x25519 })[name] ?? getCurve(name);

const weight = (k) => bitLength(k) + k.toString(2).replaceAll('0', '').length;

/**
 * Inputs, each a secret key and then a digest. The fixed key is 1, and its digest is the one among
 * many whose nonce is shortest and sparsest. Whether a candidate for a nonce is in range is public
 * and costs time, so every input succeeds with its first.
 */
export function makeInputs(subject) {
  const { curve, hash, orderBytes, ecdsa } = subject;
  if (!curve.params) {
    const random = () => concat(curve.keygen?.().secretKey ?? randomBytes(32), randomBytes(32));
    const fixed = concat(toBytes(1n, orderBytes), randomBytes(32));
    return [() => fixed, random].map((input) => Buffer.concat(times(POOL, input)));
  }
  const { n } = curve.params;
  const label = ecdsa ? [] : Buffer.from('SM2');
  function draw(makeKey) {
    for (;;) {
      const [key, hashed] = [makeKey(), digest(hash, randomBytes(16))];
      const [k] = candidates(subject, hash, key, hashed, label);
      if (k < n) return { bytes: concat(key, hashed), k };
    }
  }
  const lightest = times(POOL, () => draw(() => toBytes(1n, orderBytes))).reduce((a, b) =>
    weight(a.k) < weight(b.k) ? a : b,
  );
  const random = times(POOL, () => draw(() => curve.keygen().secretKey).bytes);
  // Both classes are read from pools of one size, so that the caches treat them alike.
  return [times(POOL, () => lightest.bytes), random].map((pool) => Buffer.concat(pool));
}

/** The secret key and the digest of each item of the batch that begins `bytes`. */
export function batchAt(bytes, { orderBytes }, inputs) {
  const size = inputs[0].length / POOL;
  const slots = times(LANES, (lane) => bytes.subarray(lane * size, (lane + 1) * size));
  return slots.map((slot) => [slot.subarray(0, orderBytes), slot.subarray(orderBytes)]);
}

/** The calls to time, and the one buffer from which they all read their secrets. */
export function makeCalls(curve, subject, inputs) {
  const size = inputs[0].length / POOL;
  const current = Buffer.alloc(LANES * size);
  const { publicKey } = curve.keygen?.() ?? {};
  inputs[1].copy(current);
  const toSign = batchAt(current, subject, inputs).map((item) => item.toReversed());
  const toAgree = toSign.map(([, secretKey]) => [secretKey, publicKey]);
  const [[hashed, secretKey]] = toSign;
  const options = curve.params && { prehashed: true, lowS: false };
  // A ciphertext for another key takes all the steps of decrypting, and is refused by its tag.
  const ciphertext = curve.encrypt?.(hashed, publicKey);
  const ofGroup = groupCalls(
    { groupOf, oprfOf },
    curve,
    toAgree.map(([key]) => key),
  );
  return {
    load(group, round, name) {
      const start = (round % (POOL - LANES)) * size;
      inputs[group].copy(current, 0, start, start + current.length);
      if (name in ofGroup.calls) ofGroup.refresh();
    },
    calls: {
      ...(curve.keygen && { getPublicKey: () => curve.getPublicKey(secretKey) }),
      ...(curve.toX25519SecretKey && {
        toX25519SecretKey: () => curve.toX25519SecretKey(secretKey),
      }),
      ...(curve.sign && { sign: () => unhedged(curve).sign(hashed, secretKey, options) }),
      ...(curve.ecdh && { ecdh: () => curve.ecdh(secretKey, publicKey) }),
      ...(ciphertext && {
        encrypt: () => curve.encrypt(secretKey, publicKey),
        decrypt: () => assert.throws(() => curve.decrypt(ciphertext, secretKey)),
      }),
      ...variantCalls(curve, secretKey, publicKey),
      ...(curve.signEach && { signEach: () => unhedged(curve).signEach(toSign, options) }),
      ...(curve.ecdhEach && { ecdhEach: () => curve.ecdhEach(toAgree) }),
      ...ofGroup.calls,
    },
  };
}

/** The nanoseconds that `call` took on the fixed secret, and on the random ones. */
export function measure(load, call, seconds) {
  const samples = [[], []];
  const begin = performance.now();
  for (let round = 0, now = begin; now - begin < 1000 * seconds; ) {
    for (const coin of randomBytes(16)) {
      load(coin & 1, round++);
      const start = performance.now();
      call();
      now = performance.now();
      if (now - begin > 1000 * seconds * WARM_UP) samples[coin & 1].push(1e6 * (now - start));
    }
  }
  return samples;
}
