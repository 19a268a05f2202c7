// @noble/curves in its fastest form.

import type { ECDSA } from '@noble/curves/abstract/weierstrass.js';
import { ed25519, x25519 } from '@noble/curves/ed25519.js';
import { brainpoolP256r1, brainpoolP384r1, brainpoolP512r1 } from '@noble/curves/misc.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js';
import type { KeyPair } from 'curvecraft';
import { isScheme, type Raced } from '../catalogue.js';
import type { Calls } from './inputs.js';
import { type Library, libraryOf } from './tasks.js';

const CURVES: Partial<Record<Raced, ECDSA>> = {
  p256,
  p384,
  p521,
  secp256k1,
  brainpoolP256r1,
  brainpoolP384r1,
  brainpoolP512r1,
};

const ZEROS = new Uint8Array(32);

/** Each has the calls that the race asks of it, with our arguments. */
const SCHEMES = {
  ed25519,
  x25519: { keygen: x25519.keygen, ecdh: x25519.getSharedSecret },
  schnorr: {
    ...schnorr,
    sign: (message: Uint8Array, key: Uint8Array) => schnorr.sign(message, key, ZEROS),
  },
};

/** Its calls on a curve, if it has the curve. */
export function openNoble(name: Raced): Library<KeyPair> | undefined {
  if (isScheme(name)) return libraryOf(SCHEMES[name] as unknown as Calls);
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
