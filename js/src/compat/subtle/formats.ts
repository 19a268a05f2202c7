// Keys in WebCrypto's four formats. It is stricter than `importKeyFor`, but takes any 32 bytes for a
// public key of Ed25519 or X25519.
import type { Curve } from '../../api/types.js';
import { CurvecraftError } from '../../errors.js';
import { exportKey } from '../../keys/export.js';
import { isCurve, namesOf } from '../../keys/holder.js';
import { importKeyFor } from '../../keys/import.js';
import { withScratch } from '../../keys/scratch.js';
import { fromBase64, toBase64url } from '../../keys/service.js';
import { expectData, findCurve, type Members, type Purpose, refusal, USAGES } from './arguments.js';
import { createKey, type Material, requireUsages } from './key.js';

type Keys = Pick<Material, 'secretKey' | 'publicKey'>;

const ALGORITHMS: Record<string, string[] | undefined> = {
  p256: ['ES256'],
  p384: ['ES384'],
  p521: ['ES512'],
  secp256k1: ['ES256K'],
  ed25519: ['Ed25519', 'EdDSA'],
};

export function expectFormat(format: unknown): KeyFormat {
  if (format === 'raw' || format === 'spki' || format === 'pkcs8' || format === 'jwk')
    return format;
  throw new TypeError('the format must be raw, spki, pkcs8 or jwk');
}

function expectSound(isSound: unknown, what: string): asserts isSound {
  if (!isSound) throw refusal('Data', `the key data is not valid: ${what}`);
}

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

function readJwk(
  purpose: Purpose,
  jwk: Members,
  extractable: boolean,
  usages: readonly KeyUsage[],
): Keys {
  const { kty, crv, x, y, d, use, alg, ext, key_ops: operations } = jwk;
  const { name, holder } = purpose;
  const signs = name === 'ECDSA' || name === 'Ed25519';
  expectSound(kty === (isCurve(holder) ? 'EC' : 'OKP'), 'its kty is another');
  expectSound(
    isCurve(holder) ? findCurve(`${crv}`) === holder : crv === name,
    'its crv is another',
  );
  expectSound(
    use === undefined || usages.length === 0 || use === (signs ? 'sig' : 'enc'),
    'its use is another',
  );
  expectSound(
    alg === undefined || !signs || (ALGORITHMS[holder.name]?.includes(`${alg}`) ?? true),
    'its alg is another',
  );
  expectSound(ext !== false || !extractable, 'it is not extractable');
  if (operations !== undefined) {
    const list = [...(operations as Iterable<string>)];
    expectSound(
      new Set(list).size === list.length && usages.every((usage) => list.includes(usage)),
      'its key_ops differ',
    );
  }
  expectSound(typeof x === 'string', 'it has no x');
  if (d === undefined && !isCurve(holder))
    return withScratch((scratch) => readPublic(purpose, fromBase64(scratch, x)));
  return importKeyFor(holder as Curve, { kty, crv: isCurve(holder) ? holder.name : crv, x, y, d });
}

/** `subtle.importKey`, once its algorithm and usages are checked. */
export function readKey(
  purpose: Purpose,
  format: KeyFormat,
  data: unknown,
  extractable: boolean,
  usages: readonly KeyUsage[],
): CryptoKey {
  const bytes = format === 'jwk' ? undefined : expectData(data, 'keyData');
  if (!bytes && typeof data !== 'object') throw new TypeError('a JWK must be an object');
  const jwk = Object(data) as Members;
  const isSecret = bytes ? format === 'pkcs8' : jwk.d !== undefined;
  requireUsages(usages, USAGES[purpose.name][isSecret ? 'private' : 'public']);
  try {
    const keys = !bytes
      ? readJwk(purpose, jwk, extractable, usages)
      : format === 'raw'
        ? readPublic(purpose, bytes)
        : readDer(purpose, format as 'spki' | 'pkcs8', bytes);
    return createKey(purpose, keys, extractable, usages);
  } catch (error) {
    const isOfData = error instanceof CurvecraftError && !error.code.endsWith('UNAVAILABLE');
    throw isOfData ? refusal('Data', error.message) : error;
  }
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

/** `subtle.exportKey`. */
export function writeKey(format: KeyFormat, key: Material): ArrayBuffer | JsonWebKey {
  const { holder, type, secretKey, publicKey } = key;
  if (!key.extractable) throw refusal('InvalidAccess', 'the key is not extractable');
  if (format === 'jwk') return writeJwk(key);
  if ((format === 'pkcs8') !== (type === 'private'))
    throw refusal('InvalidAccess', `a ${type} key has no format ${format}`);
  if (format === 'raw') return publicKey.slice().buffer;
  if (format === 'spki' && !isCurve(holder))
    return Uint8Array.of(...spkiHead(key), ...publicKey).buffer;
  return exportKey({ curve: holder as Curve, secretKey, publicKey }, { format: 'der' }).buffer;
}
