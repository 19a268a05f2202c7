// The key that elliptic's `genKeyPair` derives from given entropy, by HMAC_DRBG of NIST SP 800-90A.
import { hmac } from '@noble/hashes/hmac.js';
import { type CHash, concatBytes } from '@noble/hashes/utils.js';
import type { Curve } from './curve.js';
import { assert, type Data, numberToBytes, toBytes } from './values.js';

export interface EntropyOptions {
  entropy?: Data;
  entropyEnc?: string;
  pers?: Data;
  persEnc?: string;
}

/** The generator's outputs of `length` bytes. */
function* outputsOf(hash: CHash, seed: Uint8Array, length: number): Generator<Uint8Array, never> {
  let key: Uint8Array = new Uint8Array(hash.outputLen);
  let value: Uint8Array = new Uint8Array(hash.outputLen).fill(1);
  function update(round: number, data: Uint8Array = new Uint8Array()): void {
    key = hmac(hash, key, concatBytes(value, Uint8Array.of(round), data));
    value = hmac(hash, key, value);
  }
  update(0, seed);
  update(1, seed);
  for (; ; update(0)) {
    const output = new Uint8Array(length);
    for (let at = 0; at < length; at += value.length) {
      value = hmac(hash, key, value);
      output.set(value.subarray(0, length - at), at);
    }
    yield output;
  }
}

/** Whether a < b, for big-endian numbers of one length. It does not branch on them. */
const isBelow = (a: Uint8Array, b: Uint8Array): boolean =>
  a.reduceRight((borrow, byte, i) => ((byte - b[i] - borrow) >> 8) & 1, 0) === 1;

/** One more than the first output below n − 1. */
export function scalarFrom(curve: Curve, hash: CHash, options: EntropyOptions): Uint8Array {
  const entropy = toBytes(options.entropy ?? [], options.entropyEnc);
  const strength = hash.outputLen === 20 ? 80 : 192;
  assert(8 * entropy.length >= strength, `Not enough entropy. Minimum is: ${strength} bits`);
  const [order, bound] = [numberToBytes(curve.n), numberToBytes(curve.n.subn(1))];
  const seed = concatBytes(entropy, order, toBytes(options.pers || [], options.persEnc));
  const outputs = outputsOf(hash, seed, order.length);
  for (;;) {
    const { value } = outputs.next();
    if (isBelow(value, bound)) return curve.group.scalars.add(curve.scalar(value), curve.scalar(1));
  }
}
