// libsecp256k1, as tiny-secp256k1 compiles it to WebAssembly. It neither hashes nor draws keys.
import { sha256 } from '@noble/hashes/sha2.js';
import type { KeyPair } from 'curvecraft';
import * as tiny from 'tiny-secp256k1';
import type { Raced } from '../catalogue.js';
import type { Library } from './tasks.js';

/** Its calls on a curve, if it has the curve. */
export function open(name: Raced): Library<KeyPair> | undefined {
  if (name !== 'secp256k1' && name !== 'schnorr') return undefined;
  const isSchnorr = name === 'schnorr';
  return {
    keygen() {
      const secretKey = crypto.getRandomValues(new Uint8Array(32));
      const publicKey = isSchnorr
        ? tiny.xOnlyPointFromScalar(secretKey)
        : tiny.pointFromScalar(secretKey, false);
      return { secretKey, publicKey: publicKey as Uint8Array } as KeyPair;
    },
    sign: ({ message, secretKey }) =>
      isSchnorr ? tiny.signSchnorr(message, secretKey) : tiny.sign(sha256(message), secretKey),
    verify: ({ message, publicKey, signature }) =>
      isSchnorr
        ? tiny.verifySchnorr(message, publicKey, signature)
        : tiny.verify(sha256(message), publicKey, signature),
    ecdh: (x, keys = x) =>
      (tiny.pointMultiply(x.peer.publicKey, keys.secretKey, true) as Uint8Array).subarray(1),
    exportKeys: (keys) => keys,
  };
}
