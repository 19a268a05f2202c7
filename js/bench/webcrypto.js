// The platform's WebCrypto as a peer, with its keys imported beforehand and one call at a time.
import { mustHold, PEER_INPUTS } from './tasks.js';

/** @type {Record<string, [curve: string, hash: string] | undefined>} */
const NIST = { p256: ['P-256', 'SHA-256'], p384: ['P-384', 'SHA-384'], p521: ['P-521', 'SHA-512'] };

/**
 * Its single calls on a curve or scheme. It has none on most.
 * @param {string} name
 * @param {SubtleCrypto} subtle
 * @returns {Promise<import('./tasks.js').Tasks>}
 */
export async function webCryptoTasks(name, subtle = crypto.subtle) {
  const [namedCurve, hash] = NIST[name] ?? [];
  const signing = namedCurve ? { name: 'ECDSA', namedCurve, hash } : name === 'ed25519' && { name };
  const agreeing = namedCurve ? { name: 'ECDH', namedCurve } : name === 'x25519' && { name };
  const message = new Uint8Array(32);
  /** @type {(algorithm: Algorithm, usages: KeyUsage[]) => Promise<any>} */
  const generate = (algorithm, usages) => subtle.generateKey(algorithm, true, usages);
  /** @type {<T>(make: () => Promise<T>) => Promise<T[]>} */
  const several = (make) => Promise.all(Array.from({ length: PEER_INPUTS }, make));
  /** @type {(run: (i: number) => Promise<unknown>) => import('./tasks.js').Task} */
  const task = (run) => ({ run: (i) => run(i % PEER_INPUTS), operations: 1 });

  /** @type {import('./tasks.js').Tasks} */
  const tasks = {};
  if (agreeing) {
    const keygen = () => generate(agreeing, ['deriveBits']);
    const [own, other] = [await several(keygen), await several(keygen)];
    tasks.keygen = task(keygen);
    tasks.ecdh = task((i) => {
      const algorithm = { ...agreeing, public: other[i].publicKey };
      return subtle.deriveBits(algorithm, own[i].privateKey, null);
    });
  }
  if (signing) {
    const keygen = () => generate(signing, ['sign', 'verify']);
    const keys = await several(keygen);
    /** @type {(i: number) => Promise<ArrayBuffer>} */
    const sign = (i) => subtle.sign(signing, keys[i].privateKey, message);
    const signatures = await Promise.all(keys.map((_, i) => sign(i)));
    tasks.keygen ??= task(keygen);
    tasks.sign = task(sign);
    tasks.verify = task((i) =>
      subtle.verify(signing, keys[i].publicKey, signatures[i], message).then(mustHold),
    );
  }
  return tasks;
}
