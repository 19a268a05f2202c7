// @noble/curves in its fastest form.
import type { ECDSA } from '@noble/curves/abstract/weierstrass.js';
import { brainpoolP256r1, brainpoolP384r1, brainpoolP512r1 } from '@noble/curves/misc.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import type { CurveName, KeyPair } from 'curvecraft';
import type { Library } from './tasks.js';

const CURVES: Partial<Record<CurveName, ECDSA>> = {
  p256,
  p384,
  p521,
  secp256k1,
  brainpoolP256r1,
  brainpoolP384r1,
  brainpoolP512r1,
};

/** Its calls on a curve, if it has the curve. */
export function openNoble(name: CurveName): Library<KeyPair> | undefined {
  const curve = CURVES[name];
  if (!curve) return undefined;
  const options = { lowS: name === 'secp256k1' };
  return {
    // Uncompressed keys spare it a square root in each call.
    keygen() {
      const secretKey = curve.utils.randomSecretKey();
      return { secretKey, publicKey: curve.getPublicKey(secretKey, false) };
    },
    sign: (x) => curve.sign(x.message, x.secretKey, options),
    verify: (x) => curve.verify(x.signature, x.message, x.publicKey, options),
    ecdh: (x, keys = x) => curve.getSharedSecret(keys.secretKey, x.peer.publicKey).subarray(1),
    exportKeys: (keys) => keys,
  };
}
