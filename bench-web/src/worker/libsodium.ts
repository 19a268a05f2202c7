// libsodium, as libsodium-wrappers compiles it to WebAssembly.
import type { KeyPair } from 'curvecraft';
import sodium from 'libsodium-wrappers';
import type { Raced } from '../catalogue.js';
import type { Input } from './inputs.js';
import type { Library } from './tasks.js';

/** Its calls on a curve, if it has the curve. */
export async function open(name: Raced, inputs: Input[]): Promise<Library<KeyPair> | undefined> {
  if (name !== 'ed25519' && name !== 'x25519') return undefined;
  await sodium.ready;
  // It signs with the seed and the public key together, which spares it a multiplication.
  const long = new Map(inputs.map((x) => [x, Uint8Array.of(...x.secretKey, ...x.publicKey)]));
  return {
    keygen() {
      const keys = name === 'ed25519' ? sodium.crypto_sign_keypair() : sodium.crypto_box_keypair();
      return { secretKey: keys.privateKey, publicKey: keys.publicKey } as KeyPair;
    },
    sign: (x) => sodium.crypto_sign_detached(x.message, long.get(x) as Uint8Array),
    verify: (x) => sodium.crypto_sign_verify_detached(x.signature, x.message, x.publicKey),
    ecdh: (x, keys = x) => sodium.crypto_scalarmult(keys.secretKey, x.peer.publicKey),
    exportKeys: (keys) => keys,
  };
}
