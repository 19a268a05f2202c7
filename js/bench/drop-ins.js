// Races each drop-in against its original, and against our own API on the same work.
import nodeCrypto from 'node:crypto';
import { createRequire } from 'node:module';
import { p256, secp256k1 } from 'curvecraft';
import * as compatEcdh from 'curvecraft/compat/ecdh';
import * as compatTiny from 'curvecraft/compat/tiny-secp256k1';
import { crypto as compatCrypto } from 'curvecraft/compat/webcrypto';
import * as tiny from 'tiny-secp256k1';
import { ensureEllipticPeer } from '../../scripts/build/elliptic.js';
import { race } from './race.js';
import { peerTasks } from './tasks.js';
import { webCryptoTasks } from './webcrypto.js';

/** @typedef {import('./peers.js').Calls} Calls */

const untyped = createRequire(import.meta.url);

const DRAWN = Array.from({ length: 256 }, () => secp256k1.keygen());
let turn = 0;

/** @type {(library: typeof compatTiny) => Calls} */
const byTiny = ({ pointFromScalar, pointMultiply, sign, verify }) => ({
  // It draws no keys: that is its caller's work.
  keygen() {
    const { secretKey } = DRAWN[turn++ % DRAWN.length];
    return { secretKey, publicKey: pointFromScalar(secretKey, false) };
  },
  ecdh: (secretKey, publicKey) => pointMultiply(publicKey, secretKey),
  sign,
  verify: (signature, digest, publicKey) => verify(digest, publicKey, signature),
});

/** @type {(library: Pick<typeof nodeCrypto | typeof compatEcdh, 'createECDH'>) => Calls} */
const byEcdh = ({ createECDH }) => ({
  keygen() {
    const secretKey = /** @type {compatEcdh.ECDH} */ (createECDH('secp256k1'));
    return { secretKey, publicKey: secretKey.generateKeys() };
  },
  ecdh: (secretKey, publicKey) => secretKey.computeSecret(publicKey),
});

/** @type {(ec: any) => Calls} */
const byElliptic = (ec) => ({
  keygen() {
    const secretKey = ec.genKeyPair();
    return { secretKey, publicKey: secretKey.getPublic() };
  },
  ecdh: (secretKey, publicKey) => secretKey.derive(publicKey),
  sign: (digest, secretKey) => secretKey.sign(digest),
  verify: (signature, digest, publicKey) => ec.verify(digest, signature, publicKey),
});

/**
 * @param {import('./race.js').Effort} effort
 * @returns {AsyncGenerator<import('./report.js').DropIn>}
 */
export async function* measureDropIns(effort) {
  ensureEllipticPeer();
  const elliptics = ['../elliptic', 'elliptic'].map((name) => untyped(name).ec('secp256k1'));
  const subtles = [compatCrypto.subtle, crypto.subtle];
  /** @type {[string, import('curvecraft').Curve, import('./tasks.js').Tasks[]][]} */
  const field = [
    ['tiny-secp256k1', secp256k1, [compatTiny, tiny].map(byTiny).map(peerTasks)],
    ['ecdh', secp256k1, [compatEcdh, nodeCrypto].map(byEcdh).map(peerTasks)],
    ['webcrypto', p256, await Promise.all(subtles.map((subtle) => webCryptoTasks('p256', subtle)))],
    ['elliptic', secp256k1, elliptics.map(byElliptic).map(peerTasks)],
  ];
  for (const [name, curve, both] of field) {
    const all = [...both, peerTasks(curve)];
    for (const operation of /** @type {const} */ (['keygen', 'sign', 'verify', 'ecdh'])) {
      const tasks = all.flatMap((some) => some[operation] ?? []);
      if (tasks.length < all.length) continue;
      const [dropIn, original, own] = (await race(tasks, effort)).map(({ best }) => best);
      yield {
        name,
        curve: curve.name,
        backend: curve.backend().name,
        operation,
        dropIn,
        original,
        own,
      };
    }
  }
}
