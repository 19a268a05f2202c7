// libsecp256k1, as tiny-secp256k1 compiles it to WebAssembly. It neither hashes nor draws keys.
import * as original from 'tiny-secp256k1';

/** @typedef {import('curvecraft/bench').Library<Uint8Array, Uint8Array>} Library */

/** A random key pair. @type {(derive: (secretKey: Uint8Array) => Uint8Array | null) => import('curvecraft/bench').Keys} */
export function drawKeys(derive) {
  const secretKey = crypto.getRandomValues(new Uint8Array(32));
  return { secretKey, publicKey: /** @type {Uint8Array} */ (derive(secretKey)) };
}

/**
 * Its calls on a curve, if it has the curve.
 * @param {string} name
 * @param {(message: Uint8Array) => Uint8Array} hash
 * @param {typeof original | typeof import('curvecraft/compat/tiny-secp256k1')} tiny
 * @returns {Library | undefined}
 */
export function tinySecp256k1(name, hash, tiny = original) {
  if (name === 'schnorr') {
    return {
      keygen: () => drawKeys(tiny.xOnlyPointFromScalar),
      sign: (message, key) => tiny.signSchnorr(message, key),
      verify: (/** @type {Uint8Array} */ signature, message, key) =>
        tiny.verifySchnorr(message, key, signature),
    };
  }
  if (name !== 'secp256k1') return undefined;
  return {
    keygen: () => drawKeys((key) => tiny.pointFromScalar(key, false)),
    sign: (message, key) => tiny.sign(hash(message), key),
    verify: (/** @type {Uint8Array} */ signature, message, key) =>
      tiny.verify(hash(message), key, signature),
    ecdh: (secretKey, publicKey) => tiny.pointMultiply(publicKey, secretKey, true),
    exportSecret: (/** @type {Uint8Array} */ point) => point.subarray(1),
  };
}
