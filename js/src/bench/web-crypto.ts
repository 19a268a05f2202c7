// WebCrypto as a peer, in its fastest form: every key is imported before the clock starts.
import { fromBase64url, toBase64url } from '../vendor/base64.js';
import type { Keys, Library, Subject } from './library.js';

/** A curve's `crv` in a JWK, and the hash that ECDSA takes on it. */
const CURVES: Readonly<Record<string, readonly [crv: string, hash?: string] | undefined>> = {
  p256: ['P-256', 'SHA-256'],
  p384: ['P-384', 'SHA-384'],
  p521: ['P-521', 'SHA-512'],
  ed25519: ['Ed25519'],
  x25519: ['X25519'],
  ed448: ['Ed448'],
  x448: ['X448'],
};

const USAGES = { sign: [['sign'], ['verify']], ecdh: [['deriveBits'], []] } as const;

function toJwk(crv: string, isSec1: boolean, { secretKey, publicKey }: Keys): JsonWebKey {
  const d = toBase64url(secretKey);
  if (!isSec1) return { kty: 'OKP', crv, d, x: toBase64url(publicKey) };
  const middle = (publicKey.length + 1) / 2;
  const [x, y] = [publicKey.subarray(1, middle), publicKey.subarray(middle)];
  return { kty: 'EC', crv, d, x: toBase64url(x), y: toBase64url(y) };
}

function fromJwk({ d = '', x = '', y }: JsonWebKey): Keys {
  const publicKey = y
    ? Uint8Array.of(4, ...fromBase64url(x), ...fromBase64url(y))
    : fromBase64url(x);
  return { secretKey: fromBase64url(d), publicKey };
}

/** WebCrypto's calls on a curve, unless this host lacks the curve or has no WebCrypto. */
export async function webCrypto(
  curve: Subject,
  subtle: SubtleCrypto | undefined = globalThis.crypto?.subtle,
): Promise<Library<CryptoKey, CryptoKey> | undefined> {
  const [crv, hash] = CURVES[curve.name] ?? [];
  if (!crv || !subtle) return undefined;
  const algorithms = hash
    ? { sign: { name: 'ECDSA', namedCurve: crv, hash }, ecdh: { name: 'ECDH', namedCurve: crv } }
    : { sign: { name: crv }, ecdh: { name: crv } };
  const use = curve.ecdh ? 'ecdh' : 'sign';
  const usages = USAGES[use].flat();
  const keygen = async () => {
    const pair = (await subtle.generateKey(algorithms[use], true, usages)) as CryptoKeyPair;
    return { secretKey: pair.privateKey, publicKey: pair.publicKey };
  };
  // Only a call tells whether the host has an algorithm.
  if (!(await keygen().catch(() => undefined))) return undefined;

  const bytes = (output: unknown) => new Uint8Array(output as ArrayBuffer);
  return {
    isConcurrent: true,
    keygen,
    sign: (message, key) => subtle.sign(algorithms.sign, key, message as BufferSource),
    verify: (signature, message, key) =>
      subtle.verify(algorithms.sign, key, signature as BufferSource, message as BufferSource),
    ecdh: (key, peer) => subtle.deriveBits({ ...algorithms.ecdh, public: peer }, key, null),
    async importKeys(keys, use) {
      const [algorithm, [secret, open]] = [algorithms[use], USAGES[use]];
      const jwk = toJwk(crv, hash !== undefined, keys);
      const point = keys.publicKey as BufferSource;
      return {
        // The drop-in would leave a key that is not extractable to the platform.
        secretKey: await subtle.importKey('jwk', jwk, algorithm, true, secret),
        publicKey: await subtle.importKey('raw', point, algorithm, false, open),
      };
    },
    exportKeys: async (keys) => fromJwk(await subtle.exportKey('jwk', keys.secretKey as CryptoKey)),
    exportSignature: bytes,
    exportSecret: bytes,
  };
}
