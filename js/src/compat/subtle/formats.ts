// Keys in WebCrypto's four formats. It is stricter than `importKeyFor`, but takes any bytes of the
// right length for a public key of EdDSA, X25519 or X448.
import type { Bytes } from '../../bytes.js';
import type { FileKeyRead } from '../../derived/protocol.js';
import { CurvecraftError } from '../../errors.js';
import { isSec1 } from '../../keys/curve.js';
import { keyOf, readOne } from '../../keys/import.js';
import { readDer, writeKey as writeFile } from '../../keys/service.js';
import { expectData, expectSound, type Purpose, refusal, USAGES } from './arguments.js';
import { expectJwk, requireSuited } from './jwk.js';
import { createMaterial, type Keys, type Material, requireUsages } from './key.js';

function readPublic({ curve }: Purpose, bytes: Uint8Array): Keys {
  if (isSec1(curve)) return { publicKey: curve.convertPublicKey(bytes) };
  expectSound(bytes.length === curve.lengths.publicKey, 'it has another length');
  return { publicKey: bytes.slice() };
}

function keysOf(purpose: Purpose, found: FileKeyRead): Keys {
  const isPublic = !found.secretKey && found.curve === purpose.curve.name;
  return isPublic ? readPublic(purpose, found.publicKeys[0]) : keyOf([purpose.curve], found);
}

function readJwk(purpose: Purpose, { kty, x, y, d }: JsonWebKey): Keys {
  const { curve } = purpose;
  expectSound(x !== undefined, 'it has no x');
  return keysOf(purpose, readOne([curve], { kty, crv: curve.name, x, y, d }, {}));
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
    if (format === 'raw') return readPublic(purpose, bytes);
    return keysOf(purpose, readDer(purpose.curve, format, bytes));
  });
  return createMaterial(purpose, keys, extractable, usages);
}

const structureOf = ({ secretKey }: Material) => (secretKey ? 'pkcs8' : 'spki');

function writeJwk(key: Material): JsonWebKey {
  const jwk = writeFile(key, { format: 'jwk', structure: structureOf(key), crv: key.namedCurve });
  return {
    key_ops: [...key.usages],
    ext: true,
    ...(key.name.startsWith('Ed') && { alg: key.name }),
    ...(jwk as JsonWebKey),
  };
}

/** PKCS#8 for a private key, and SPKI for a public one. */
export const writeDer = (key: Material): Bytes =>
  writeFile(key, { format: 'der', structure: structureOf(key) }) as Bytes;

/** `subtle.exportKey`. */
export function writeKey(format: KeyFormat, key: Material): ArrayBuffer | JsonWebKey {
  if (!key.extractable) throw refusal('InvalidAccess', 'the key is not extractable');
  if (format === 'jwk') return writeJwk(key);
  if ((format === 'pkcs8') !== (key.type === 'private'))
    throw refusal('InvalidAccess', `a ${key.type} key has no format ${format}`);
  return (format === 'raw' ? key.publicKey.slice() : writeDer(key)).buffer;
}
