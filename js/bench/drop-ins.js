// Races each drop-in against its original, and against our own API on the same work.
import crypto from 'node:crypto';
import { createRequire } from 'node:module';
import { p256, secp256k1 } from 'curvecraft';
import { raceTasks, Workload, webCrypto } from 'curvecraft/bench';
import * as compatEcdh from 'curvecraft/compat/ecdh';
import * as compatTiny from 'curvecraft/compat/tiny-secp256k1';
import { crypto as compatCrypto } from 'curvecraft/compat/webcrypto';
import { ensureEllipticPeer } from '../../scripts/build/elliptic.js';
import { tinySecp256k1 } from './peers/tiny-secp256k1.js';
import { finish } from './yardstick.js';

/** @typedef {import('curvecraft/bench').Library<any, any>} Library */

const untyped = createRequire(import.meta.url);

/** @type {(library: Pick<typeof crypto | typeof compatEcdh, 'createECDH'>) => Library} */
function byEcdh({ createECDH }) {
  const create = () => /** @type {compatEcdh.ECDH} */ (createECDH('secp256k1'));
  return {
    keygen() {
      const secretKey = create();
      return { secretKey, publicKey: secretKey.generateKeys() };
    },
    ecdh: (secretKey, publicKey) => secretKey.computeSecret(publicKey),
    importKeys({ secretKey, publicKey }) {
      const own = create();
      own.setPrivateKey(secretKey);
      return { secretKey: own, publicKey };
    },
    exportKeys: (/** @type {any} */ { secretKey, publicKey }) => ({
      secretKey: Buffer.from(secretKey.getPrivateKey('hex').padStart(64, '0'), 'hex'),
      publicKey,
    }),
  };
}

/** @type {(number: any) => Uint8Array} */
const bytesOf = (number) => Uint8Array.from(number.toArray('be', 32));

/** @type {(ec: any) => Library} */
function byElliptic(ec) {
  /** @type {(secretKey: any) => any} */
  const withPoint = (secretKey) => ({ secretKey, publicKey: secretKey.getPublic() });
  return {
    keygen: () => withPoint(ec.genKeyPair()),
    ecdh: (secretKey, publicKey) => secretKey.derive(publicKey),
    sign: (digest, secretKey) => secretKey.sign(digest),
    verify: (signature, digest, publicKey) => ec.verify(digest, signature, publicKey),
    importKeys: ({ secretKey }) => withPoint(ec.keyFromPrivate(secretKey)),
    exportKeys: (/** @type {any} */ { secretKey, publicKey }) => ({
      secretKey: bytesOf(secretKey.getPrivate()),
      publicKey: Uint8Array.from(publicKey.encode('array')),
    }),
    importSignature: (bytes) => ({ r: bytes.subarray(0, 32), s: bytes.subarray(32) }),
    exportSignature: (/** @type {any} */ { r, s }) => Uint8Array.of(...bytesOf(r), ...bytesOf(s)),
    exportSecret: bytesOf,
  };
}

const PREHASHED = { prehashed: true };

/** The Bitcoin libraries take digests. @type {import('curvecraft').Curve} */
const onDigests = {
  ...secp256k1,
  sign: (digest, key) => secp256k1.sign(digest, key, PREHASHED),
  verify: (signature, digest, key) => secp256k1.verify(signature, digest, key, PREHASHED),
};

/**
 * @param {import('./contest.js').Effort} effort
 * @returns {AsyncGenerator<import('./report.js').DropIn>}
 */
export async function* measureDropIns(effort) {
  ensureEllipticPeer();
  const elliptics = ['../elliptic', 'elliptic'].map((name) => untyped(name).ec('secp256k1'));
  const tinies = [compatTiny, undefined].map((tiny) => tinySecp256k1('secp256k1', (x) => x, tiny));
  const subtles = [compatCrypto.subtle, undefined].map((subtle) => webCrypto(p256, subtle));
  /** @type {[string, import('curvecraft').Curve, (Library | undefined)[]][]} */
  const field = [
    ['tiny-secp256k1', onDigests, tinies],
    ['ecdh', secp256k1, [compatEcdh, crypto].map(byEcdh)],
    ['webcrypto', p256, await Promise.all(subtles)],
    ['elliptic', onDigests, elliptics.map(byElliptic)],
  ];
  for (const [name, curve, [dropIn = {}, original = {}]] of field) {
    for (const operation of /** @type {const} */ (['keygen', 'sign', 'verify', 'ecdh'])) {
      const workload = new Workload(curve, operation);
      if (!workload.admits(dropIn)) continue;
      const tasks = [
        await workload.taskOf(`the drop-in for ${name}`, dropIn),
        await workload.taskOf(name, original),
        await workload.taskOf('curvecraft', curve),
      ];
      const trial = raceTasks(tasks, { turn: effort.turn, within: effort.within });
      const { lanes, isSettled, yardstick } = await finish(trial, effort);
      const [ours, theirs, own] = lanes.map(({ time }) => 1e6 / time.median);
      const leads = lanes.flatMap(({ lead }) => lead ?? []);
      const place = { name, curve: curve.name, backend: curve.backend().name, operation };
      yield { ...place, dropIn: ours, original: theirs, own, leads, isSettled, yardstick };
    }
  }
}
