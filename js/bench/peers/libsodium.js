// libsodium, as libsodium-wrappers compiles it to WebAssembly.
import sodium from 'libsodium-wrappers';

/** @typedef {import('curvecraft/bench').Library<Uint8Array, Uint8Array>} Library */

/** It signs with the seed and the public key together, which spares it a multiplication. @type {Library} */
export const LONG_KEYS = {
  importKeys: ({ secretKey, publicKey }) => ({
    secretKey: Uint8Array.of(...secretKey, ...publicKey),
    publicKey,
  }),
};

/** @type {(keys: { privateKey: Uint8Array, publicKey: Uint8Array }) => import('curvecraft/bench').Keys} */
const renamed = ({ privateKey, publicKey }) => ({ secretKey: privateKey, publicKey });

/** Its calls on a curve, if it has the curve. @type {(name: string) => Promise<Library | undefined>} */
export async function libsodium(name) {
  await sodium.ready;
  if (name === 'x25519')
    return { keygen: () => renamed(sodium.crypto_box_keypair()), ecdh: sodium.crypto_scalarmult };
  if (name !== 'ed25519') return undefined;
  return {
    ...LONG_KEYS,
    keygen: () => renamed(sodium.crypto_sign_keypair()),
    sign: sodium.crypto_sign_detached,
    verify: sodium.crypto_sign_verify_detached,
  };
}
