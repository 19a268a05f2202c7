// @noble/curves in its fastest form. Like the other files here but node.js, the page uses it too.
import { ed448, x448 } from '@noble/curves/ed448.js';
import { ed25519, x25519 } from '@noble/curves/ed25519.js';
import { brainpoolP256r1, brainpoolP384r1, brainpoolP512r1 } from '@noble/curves/misc.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js';
import { nobleGroup } from './noble-groups.js';

/** @typedef {import('curvecraft/bench').Library<Uint8Array, Uint8Array>} Library */

/** @type {Record<string, typeof secp256k1 | undefined>} */
const CURVES = { p256, p384, p521, secp256k1, brainpoolP256r1, brainpoolP384r1, brainpoolP512r1 };

/** @type {Record<string, Library | undefined>} */
const SCHEMES = {
  ed25519,
  ed448,
  schnorr,
  x448: { keygen: x448.keygen, ecdh: x448.getSharedSecret },
  x25519: { keygen: x25519.keygen, ecdh: x25519.getSharedSecret },
};

/** Its calls on a curve, if it has the curve. @type {(name: string) => Library | undefined} */
export function noble(name) {
  const curve = CURVES[name];
  const group = nobleGroup(name);
  if (!curve) return group ? { ...SCHEMES[name], ...group } : SCHEMES[name];
  const options = { lowS: name === 'secp256k1' };
  return {
    ...group,
    // Uncompressed keys spare it a square root in each call.
    keygen() {
      const secretKey = curve.utils.randomSecretKey();
      return { secretKey, publicKey: curve.getPublicKey(secretKey, false) };
    },
    sign: (message, key) => curve.sign(message, key, options),
    verify: (/** @type {Uint8Array} */ signature, message, key) =>
      curve.verify(signature, message, key, options),
    ecdh: (secretKey, publicKey) => curve.getSharedSecret(secretKey, publicKey),
    exportSecret: (/** @type {Uint8Array} */ point) => point.subarray(1),
  };
}
