// Repeatable keys and signatures.
import { seeded, times, toBytes } from './bytes.js';
import { unhedged } from './unhedged.js';

/** `count` records of { secretKey, publicKey, message, signature }, the same in every run. */
export function signers({ curve, name, orderBytes }, count, options) {
  const random = seeded(name);
  return times(count, (i) => {
    const secretKey = toBytes(random.scalar(curve.params.n), orderBytes);
    const message = random.bytes(1 + ((i * 37) % 150));
    const signature = unhedged(curve).sign(message, secretKey, options);
    return { secretKey, publicKey: curve.getPublicKey(secretKey), message, signature };
  });
}

/** The argument lists of the three batch calls. Each signer agrees a secret with the next. */
export const batchesOf = (all) => ({
  sign: all.map((one) => [one.message, one.secretKey]),
  verify: all.map((one) => [one.signature, one.message, one.publicKey]),
  ecdh: all.map((one, i) => [one.secretKey, all[(i + 1) % all.length].publicKey]),
});
