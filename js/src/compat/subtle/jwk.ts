// What WebCrypto demands of a JWK, beside a sound key.
import { isSec1 } from '../../keys/curve.js';
import { decodeUtf8 } from '../../vendor/utf8.js';
import {
  expectSound,
  findCurve,
  isSigning,
  isStandard,
  type Members,
  type Purpose,
  refusal,
  STANDARD_NAMES,
} from './arguments.js';

const ALGORITHMS: Record<string, string[] | undefined> = {
  p256: ['ES256'],
  p384: ['ES384'],
  p521: ['ES512'],
  secp256k1: ['ES256K'],
  ed25519: ['Ed25519', 'EdDSA'],
  ed448: ['Ed448', 'EdDSA'],
};

/** A JWK as Web IDL converts it. Only `undefined` is absent: `null` is the text "null", or false. */
export function expectJwk(given: unknown): JsonWebKey {
  if (typeof given !== 'object') throw new TypeError('a JWK must be an object');
  const { ext, key_ops: operations } = Object(given) as Members;
  const jwk: JsonWebKey = ext === undefined ? {} : { ext: Boolean(ext) };
  for (const name of ['kty', 'crv', 'x', 'y', 'd', 'use', 'alg'] as const) {
    const value = (Object(given) as Members)[name];
    if (value !== undefined) jwk[name] = `${value}`;
  }
  if (operations === undefined) return jwk;
  if (typeof operations !== 'object') throw new TypeError("a JWK's key_ops must be a list");
  return { ...jwk, key_ops: [...(operations as Iterable<unknown>)].map((one) => `${one}`) };
}

/** The JWK in an unwrapped text. The engine's error is dropped, since it quotes the text. */
export function parseJwk(bytes: Uint8Array): JsonWebKey {
  try {
    return expectJwk(JSON.parse(decodeUtf8(bytes)));
  } catch {
    throw refusal('Data', 'the unwrapped key is not a JWK');
  }
}

/** Throws a `DataError` unless what a JWK says of its key allows this import. */
export function requireSuited(
  { kty, crv = '', use, alg, ext, key_ops: operations }: JsonWebKey,
  purpose: Purpose,
  extractable: boolean,
  usages: readonly KeyUsage[],
): void {
  const { name, curve } = purpose;
  const signs = isSigning(name);
  expectSound(kty === (isSec1(curve) ? 'EC' : 'OKP'), 'its kty is another');
  expectSound(
    isStandard(purpose) ? crv === STANDARD_NAMES[curve.name] : findCurve(crv) === curve,
    'its crv is another',
  );
  expectSound(
    use === undefined || usages.length === 0 || use === (signs ? 'sig' : 'enc'),
    'its use is another',
  );
  expectSound(
    alg === undefined || !signs || (ALGORITHMS[curve.name]?.includes(alg) ?? true),
    'its alg is another',
  );
  expectSound(ext !== false || !extractable, 'it is not extractable');
  if (!operations) return;
  expectSound(new Set(operations).size === operations.length, 'its key_ops repeat');
  expectSound(
    usages.every((usage) => operations.includes(usage)),
    'its key_ops lack a usage',
  );
}
