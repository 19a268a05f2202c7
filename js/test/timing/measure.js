// Times one operation on a fixed secret and on random ones, in a random order.
import { randomBytes } from 'node:crypto';
import { bitLength, concat, times, toBytes } from '../support/bytes.js';
import { digest } from '../support/openssl.js';
import { candidates } from '../support/rfc6979.js';

const POOL = 1024;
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
];

const weight = (k) => bitLength(k) + k.toString(2).replaceAll('0', '').length;

/**
 * Inputs, each a secret key and then a digest. The fixed key is 1, and its digest is the one among
 * many whose nonce is shortest and sparsest. Whether a candidate for a nonce is in range is public
 * and costs time, so every input succeeds with its first.
 */
export function makeInputs(subject) {
  const { curve, hash, orderBytes, ecdsa } = subject;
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

/** The inputs of one batch. */
export const firstBatch = (pool) => pool.subarray(0, (LANES * pool.length) / POOL);

/** The calls to time, and the one buffer from which they all read their secrets. */
export function makeCalls(curve, { orderBytes }, inputs) {
  const size = inputs[0].length / POOL;
  const current = Buffer.alloc(LANES * size);
  const slots = times(LANES, (lane) => current.subarray(lane * size, (lane + 1) * size));
  const { publicKey } = curve.keygen();
  const toSign = slots.map((slot) => [slot.subarray(orderBytes), slot.subarray(0, orderBytes)]);
  const toAgree = toSign.map(([, secretKey]) => [secretKey, publicKey]);
  const [[hashed, secretKey]] = toSign;
  const options = { prehashed: true, lowS: false };
  return {
    load(group, round) {
      const start = (round % (POOL - LANES)) * size;
      inputs[group].copy(current, 0, start, start + current.length);
    },
    calls: {
      getPublicKey: () => curve.getPublicKey(secretKey),
      sign: () => curve.sign(hashed, secretKey, options),
      ecdh: () => curve.ecdh(secretKey, publicKey),
      signEach: () => curve.signEach(toSign, options),
      ecdhEach: () => curve.ecdhEach(toAgree),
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
