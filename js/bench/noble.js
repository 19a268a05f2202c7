// @noble/curves as a peer, in Node and in the browser.
import { ed25519, x25519 } from '@noble/curves/ed25519.js';
import { brainpoolP256r1, brainpoolP384r1, brainpoolP512r1 } from '@noble/curves/misc.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js';

/** @type {Record<string, typeof secp256k1 | undefined>} */
const CURVES = { p256, p384, p521, secp256k1, brainpoolP256r1, brainpoolP384r1, brainpoolP512r1 };

/** @type {Record<string, import('./peers.js').Calls | undefined>} */
const SCHEMES = {
  ed25519,
  schnorr,
  x25519: { keygen: x25519.keygen, ecdh: x25519.getSharedSecret },
};

/** @type {(name: string) => import('./peers.js').Calls | undefined} */
export function nobleCalls(name) {
  const curve = CURVES[name];
  if (!curve) return SCHEMES[name];
  return {
    // Uncompressed keys spare it a square root in each call.
    keygen() {
      const secretKey = curve.utils.randomSecretKey();
      return { secretKey, publicKey: curve.getPublicKey(secretKey, false) };
    },
    ecdh: (secretKey, publicKey) => curve.getSharedSecret(secretKey, publicKey),
    sign: (message, secretKey) => curve.sign(message, secretKey),
    verify: (signature, message, publicKey) => curve.verify(signature, message, publicKey),
  };
}
