// The nonces of RFC 6979 (Pornin), section 3.2, over Node's HMAC.
import { createHmac } from 'node:crypto';
import { concat, toBigInt, toBytes } from './bytes.js';

/** The RFC's bits2int: the leftmost bits, as many as the order has. */
export const leftmostBits = ({ orderBits }, bytes) =>
  toBigInt(bytes) >> BigInt(Math.max(0, 8 * bytes.length - orderBits));

/** The candidates for a nonce, without end. `extra` is the additional data of section 3.6. */
export function* candidates(subject, hash, secretKey, digest, extra = []) {
  const { n } = subject.curve.params;
  const seed = concat(
    secretKey,
    toBytes(leftmostBits(subject, digest) % n, subject.orderBytes),
    extra,
  );
  let key = new Uint8Array(digest.length);
  let value = new Uint8Array(digest.length).fill(1);
  const hmac = (...parts) =>
    createHmac(hash, key)
      .update(concat(...parts))
      .digest();
  const mix = (...parts) => {
    key = hmac(value, ...parts);
    value = hmac(value);
  };
  mix([0], seed);
  mix([1], seed);
  for (;;) {
    let stream = [];
    while (stream.length < subject.orderBytes) {
      value = hmac(value);
      stream = concat(stream, value);
    }
    yield leftmostBits(subject, stream);
    mix([0]);
  }
}

/** The first candidate in [1, n − 1]. */
export function nonce(subject, ...rest) {
  for (const k of candidates(subject, ...rest)) {
    if (k > 0n && k < subject.curve.params.n) return k;
  }
}
