import { createPrivateKey, createPublicKey, generateKeyPairSync } from 'node:crypto';

/**
 * What `generateKeyPairSync` gives, but safe to export as a JWK. Node 20 deadlocks if it collects the
 * job that made a key while it exports that key, so these keys are copies.
 * @param {string} type
 * @param {object} [options]
 */
export function nodeKeyPair(type, options) {
  const made = generateKeyPairSync(/** @type {'ed25519'} */ (type), options).privateKey;
  const privateKey = createPrivateKey(made.export({ type: 'pkcs8', format: 'pem' }));
  return { privateKey, publicKey: createPublicKey(privateKey) };
}
