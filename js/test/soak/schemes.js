// The soak's calls of the schemes that not every curve has, good and bad.
import assert from 'node:assert/strict';
import * as noble448 from '@noble/curves/ed448.js';
import * as noble25519 from '@noble/curves/ed25519.js';
import * as nobleK1 from '@noble/curves/secp256k1.js';
import { ed448, ed25519, schnorr, sm2, x448, x25519 } from 'curvecraft';
import { flipBit, utf8 } from '../support/bytes.js';
import { unhedged } from '../support/unhedged.js';

const refuses = (call, code) => () => assert.throws(call, { name: 'CurvecraftError', code });
const message = utf8('soak');
const zeros = new Uint8Array(32);

function signing(scheme, peerSign) {
  const { secretKey, publicKey } = scheme.keygen();
  const [signature, prepared] = [peerSign(secretKey), scheme.prepare(publicKey)];
  return [
    () => assert.deepEqual(unhedged(scheme).sign(message, secretKey), signature),
    () => assert(scheme.verify(signature, message, publicKey)),
    () => assert(prepared.verify(signature, message)),
    () => assert(!scheme.verify(signature, 'forged', publicKey)),
    refuses(() => scheme.verify(signature, message, zeros), 'INVALID_PUBLIC_KEY'),
  ];
}

function agreeing(scheme, peer) {
  const [{ secretKey }, { publicKey }] = [scheme.keygen(), scheme.keygen()];
  const shared = peer.getSharedSecret(secretKey, publicKey);
  return [
    () => assert.deepEqual(scheme.ecdh(secretKey, publicKey), shared),
    refuses(() => scheme.ecdh(secretKey, new Uint8Array(publicKey.length)), 'INVALID_PUBLIC_KEY'),
  ];
}

const CALLS = {
  ed25519: () => signing(ed25519, (key) => noble25519.ed25519.sign(message, key)),
  schnorr: () => signing(schnorr, (key) => nobleK1.schnorr.sign(message, key, zeros)),
  ed448: () => signing(ed448, (key) => noble448.ed448.sign(message, key)),
  x25519: () => agreeing(x25519, noble25519.x25519),
  x448: () => agreeing(x448, noble448.x448),
  sm2() {
    const { secretKey, publicKey } = sm2.keygen();
    const damaged = flipBit(sm2.encrypt(message, publicKey), 800);
    return [
      () => assert.deepEqual(sm2.decrypt(sm2.encrypt(message, publicKey), secretKey), message),
      refuses(() => sm2.decrypt(damaged, secretKey), 'DECRYPTION_FAILED'),
    ];
  },
};

/** The names of the exports that have such calls. */
export const SCHEMES = Object.keys(CALLS);

/** The calls of those among `names`. */
export const schemeCalls = (names) =>
  SCHEMES.filter((name) => names.includes(name)).flatMap((name) => CALLS[name]());
