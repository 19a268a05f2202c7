// `node:crypto` as a peer, in its fastest form: `KeyObject`s that are imported beforehand.
import type { Curve } from '../api/types.js';
import { exportKey } from '../keys/export.js';
import { importKeyFor } from '../keys/import.js';
import { usualHash } from '../schemes/ecdsa.js';
import type { Keys, Library, Subject } from './library.js';

/** What is used of a `KeyObject`. */
interface KeyObject {
  readonly asymmetricKeyDetails?: { readonly namedCurve?: string | undefined } | undefined;
  export(options: object): unknown;
}

/** What is used of an `ECDH` object. */
interface Ecdh {
  generateKeys(): Uint8Array;
  getPrivateKey(): Uint8Array;
  setPrivateKey(secretKey: Uint8Array): void;
  computeSecret(publicKey: Uint8Array): Uint8Array;
}

/** What is used of `node:crypto`. It is an argument, so that this file loads on any host. */
export interface NodeCrypto {
  getCurves(): string[];
  createECDH(namedCurve: string): Ecdh;
  createPrivateKey(pem: string): KeyObject;
  createPublicKey(key: never): KeyObject;
  generateKeyPairSync(type: never, options: never): { privateKey: unknown; publicKey: unknown };
  diffieHellman(keys: object): Uint8Array;
  sign(hash: string | null, message: Uint8Array, key: never): Uint8Array;
  verify(hash: string | null, message: Uint8Array, key: never, signature: Uint8Array): boolean;
}

/** OpenSSL's names for curves, where they follow no rule. */
const OPENSSL_NAMES: Readonly<Record<string, string | undefined>> = {
  p192: 'prime192v1',
  p256: 'prime256v1',
  sm2: 'SM2',
  b163: 'sect163r2',
  wtls5: 'wap-wsg-idm-ecid-wtls5',
};

const opensslName = (name: string): string =>
  OPENSSL_NAMES[name] ??
  name
    .replace(/^p(\d+)$/, 'secp$1r1')
    .replace(/^k(\d+)$/, 'sect$1k1')
    .replace(/^b(\d+)$/, 'sect$1r1');

/** The calls on `KeyObject`s of this `type`. */
function byKeyObjects(crypto: NodeCrypto, curve: Curve, type: string, namedCurve?: string) {
  const hash = namedCurve ? usualHash(curve.params.n.toString(2).length) : null;
  return {
    keygen() {
      const pair = crypto.generateKeyPairSync(type as never, { namedCurve } as never);
      return { secretKey: pair.privateKey, publicKey: pair.publicKey };
    },
    sign: (message, key) => crypto.sign(hash, message, key as never),
    verify: (signature, message, key) =>
      crypto.verify(hash, message, key as never, signature as Uint8Array),
    ecdh: (privateKey, publicKey) => crypto.diffieHellman({ privateKey, publicKey }),
    importKeys({ secretKey }) {
      const key = crypto.createPrivateKey(exportKey({ curve, secretKey }));
      return { secretKey: key, publicKey: crypto.createPublicKey(key as never) };
    },
    exportKeys({ secretKey }) {
      const pem = (secretKey as KeyObject).export({ type: 'pkcs8', format: 'pem' });
      return importKeyFor(curve, pem as string) as Keys;
    },
  } satisfies Library;
}

/** The calls on `ECDH` objects, one of which is the fastest way to a key pair. */
function byEcdh(crypto: NodeCrypto, curve: Curve, namedCurve: string) {
  const reused = crypto.createECDH(namedCurve);
  return {
    keygen: () => ({ secretKey: reused, publicKey: reused.generateKeys() }),
    ecdh: (own, publicKey) => (own as Ecdh).computeSecret(publicKey as Uint8Array),
    importKeys({ secretKey, publicKey }) {
      const own = crypto.createECDH(namedCurve);
      own.setPrivateKey(secretKey);
      return { secretKey: own, publicKey };
    },
    exportKeys(keys) {
      const [short, secretKey] = [reused.getPrivateKey(), new Uint8Array(curve.lengths.secretKey)];
      secretKey.set(short, secretKey.length - short.length);
      return { secretKey, publicKey: keys.publicKey as Uint8Array };
    },
  } satisfies Library;
}

/**
 * The calls of `node:crypto` on a curve, if it has the curve.
 *
 * @example
 * nodeCrypto(p256, await import('node:crypto'));
 */
export function nodeCrypto(subject: Subject, crypto: NodeCrypto): Library | undefined {
  const [curve, namedCurve] = [subject as Curve, opensslName(subject.name)];
  if (/^(ed|x)(25519|448)$/.test(curve.name)) return byKeyObjects(crypto, curve, curve.name);
  if (!crypto.getCurves().includes(namedCurve)) return undefined;
  const raw = byEcdh(crypto, curve, namedCurve);
  // It has no SM2 signatures with an ID, and on that curve no ECDH between `KeyObject`s.
  if (curve.name === 'sm2') return raw;
  const objects = byKeyObjects(crypto, curve, 'ec', namedCurve);
  return {
    ...objects,
    rawKeygen: raw.keygen,
    exportKeys: (keys) => (keys.publicKey instanceof Uint8Array ? raw : objects).exportKeys(keys),
    importSignature: (signature) => curve.convertSignature(signature, 'compact', 'der'),
    exportSignature: (der) => curve.convertSignature(der as Uint8Array, 'der', 'compact'),
  };
}
