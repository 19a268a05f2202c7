// Keys in WebCrypto's four formats. It is stricter than `importKeyFor`, but takes any 32 bytes for a
// public key of Ed25519 or X25519.
import type { Curve } from '../../api/types.js';
import type { Bytes } from '../../bytes.js';
import { CurvecraftError } from '../../errors.js';
import { exportKey } from '../../keys/export.js';
import { isCurve, namesOf } from '../../keys/holder.js';
import { importKeyFor } from '../../keys/import.js';
import { withScratch } from '../../keys/scratch.js';
import { fromBase64, toBase64url } from '../../keys/service.js';
import { expectData, expectSound, type Purpose, refusal, USAGES } from './arguments.js';
import { expectJwk, requireSuited } from './jwk.js';
import { createMaterial, type Keys, type Material, requireUsages } from './key.js';

/** What stands before the 32 bytes in such a key's SPKI. */
const spkiHead = ({ name }: Purpose): number[] => [
  48,
  42,
  48,
  5,
  6,
  3,
  43,
  101,
  name === 'X25519' ? 110 : 112,
  3,
  33,
  0,
];

function readPublic({ holder }: Purpose, bytes: Uint8Array | undefined): Keys {
  if (bytes && isCurve(holder)) return { publicKey: holder.convertPublicKey(bytes) };
  expectSound(bytes?.length === 32, 'it must have 32 bytes');
  return { publicKey: bytes.slice() };
}

function readDer(purpose: Purpose, format: 'spki' | 'pkcs8', der: Uint8Array): Keys {
  if (format === 'spki' && !isCurve(purpose.holder)) {
    expectSound(
      spkiHead(purpose).every((byte, i) => der[i] === byte),
      `it is not SPKI of ${purpose.name}`,
    );
    return readPublic(purpose, der.subarray(12));
  }
  // Both open with a SEQUENCE that starts with an OID, which in PKCS#8 follows the version.
  const contents = (at: number): number => at + 2 + Math.max(0, der[at + 1] - 0x80);
  const algorithm = contents(0) + (format === 'pkcs8' ? 3 : 0);
  expectSound(
    der[0] === 0x30 && der[algorithm] === 0x30 && der[contents(algorithm)] === 6,
    `it is not ${format}`,
  );
  const keys = importKeyFor(purpose.holder as Curve, der);
  expectSound(Boolean(keys.secretKey) === (format === 'pkcs8'), `it is not ${format}`);
  return keys;
}

function readJwk(purpose: Purpose, { kty, crv, x, y, d }: JsonWebKey): Keys {
  const { holder } = purpose;
  expectSound(x !== undefined, 'it has no x');
  if (d === undefined && !isCurve(holder))
    return withScratch((scratch) => readPublic(purpose, fromBase64(scratch, x)));
  return importKeyFor(holder as Curve, { kty, crv: isCurve(holder) ? holder.name : crv, x, y, d });
}

/** Runs `read`, and gives WebCrypto's error for a key that it refuses. */
function reading(read: () => Keys): Keys {
  try {
    return read();
  } catch (error) {
    const isOfData = error instanceof CurvecraftError && !error.code.endsWith('UNAVAILABLE');
    throw isOfData ? refusal('Data', error.message) : error;
  }
}

/** `subtle.importKey`, once its algorithm and usages are checked. */
export function readKey(
  purpose: Purpose,
  format: KeyFormat,
  data: unknown,
  extractable: boolean,
  usages: readonly KeyUsage[],
): Material {
  const allowed = USAGES[purpose.name];
  const keys = reading(() => {
    if (format === 'jwk') {
      const jwk = expectJwk(data);
      requireUsages(usages, jwk.d === undefined ? allowed.public : allowed.private);
      requireSuited(jwk, purpose, extractable, usages);
      return readJwk(purpose, jwk);
    }
    const bytes = expectData(data, 'keyData');
    requireUsages(usages, format === 'pkcs8' ? allowed.private : allowed.public);
    return format === 'raw' ? readPublic(purpose, bytes) : readDer(purpose, format, bytes);
  });
  return createMaterial(purpose, keys, extractable, usages);
}

function writeJwk({ holder, namedCurve, usages, secretKey, publicKey }: Material): JsonWebKey {
  const middle = (publicKey.length + 1) / 2;
  const numbers = isCurve(holder)
    ? { x: publicKey.subarray(1, middle), y: publicKey.subarray(middle) }
    : { x: publicKey };
  const entries = Object.entries({ ...numbers, ...(secretKey && { d: secretKey }) });
  return withScratch((scratch) => ({
    key_ops: [...usages],
    ext: true,
    ...(holder.name === 'ed25519' && { alg: 'Ed25519' }),
    kty: isCurve(holder) ? 'EC' : 'OKP',
    crv: namesOf(holder).jwk ?? namedCurve,
    ...Object.fromEntries(entries.map(([name, bytes]) => [name, toBase64url(scratch, bytes)])),
  }));
}

/** PKCS#8 for a private key, and SPKI for a public one. */
export function writeDer(key: Material): Bytes {
  const { holder, secretKey, publicKey } = key;
  if (!secretKey && !isCurve(holder)) return Uint8Array.of(...spkiHead(key), ...publicKey);
  return exportKey({ curve: holder as Curve, secretKey, publicKey }, { format: 'der' });
}

/** `subtle.exportKey`. */
export function writeKey(format: KeyFormat, key: Material): ArrayBuffer | JsonWebKey {
  if (!key.extractable) throw refusal('InvalidAccess', 'the key is not extractable');
  if (format === 'jwk') return writeJwk(key);
  if ((format === 'pkcs8') !== (key.type === 'private'))
    throw refusal('InvalidAccess', `a ${key.type} key has no format ${format}`);
  return (format === 'raw' ? key.publicKey.slice() : writeDer(key)).buffer;
}
