// JSON Web Keys: RFC 7517, RFC 7518 (6.2), and RFC 8812 for secp256k1.
import type { Curve } from '../api/types.js';
import { type Bytes, describe } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { listCurves, namingOf, whereToFind } from '../names.js';
import { quote } from '../options.js';
import { invalidFile, toLength, twoKeys } from './checks.js';
import type { Scratch } from './scratch.js';
import { fromBase64, type Parts, toBase64url } from './service.js';
import type { Jwk } from './types.js';

/** An object whose members have not been checked. */
type Members = Readonly<Record<string, unknown>>;

/** An elliptic-curve JWK whose numbers have not been checked. */
export interface RawJwk extends Members {
  readonly crv: string;
}

/**
 * The values in `text`: one object, several in a row, or one still escaped as in a JSON string.
 * The engine's error is dropped, since it quotes the text.
 */
export function parseJson(text: string): unknown[] {
  try {
    const plain: string = /^{\s*\\"/.test(text) ? JSON.parse(`"${text}"`) : text;
    return JSON.parse(`[${plain.replace(/}\s*{/g, '},{')}]`);
  } catch {
    throw invalidFile('the JWK is not valid JSON: it is cut off or damaged');
  }
}

/** The keys among `values`, each of which is a JWK or a JWK set. */
export function expectJwks(values: readonly unknown[]): RawJwk[] {
  const keys = values.flatMap((value) => {
    const { kty, keys } = Object(value) as Members;
    if (kty !== undefined || !Array.isArray(keys)) return [value];
    if (keys.length === 0) throw invalidFile('the JWK set holds no key');
    return keys as unknown[];
  });
  const members = keys.map((key) => Object(key) as Members);
  if (members.some(({ kty }) => kty !== members[0].kty)) throw twoKeys();
  return members.map(expectEllipticCurve);
}

function expectEllipticCurve({ kty, crv, x, y, d }: Members): RawJwk {
  if (kty === 'oct') throw otherAlgorithm('a symmetric key');
  if (kty === 'RSA') throw otherAlgorithm('an RSA key');
  if (kty === 'OKP') {
    const remedy = typeof crv === 'string' && whereToFind(crv);
    throw otherAlgorithm(`an OKP key on ${quote(crv)}${remedy ? `: ${remedy}` : ''}`);
  }
  if (kty === 'AKP') throw otherAlgorithm('a post-quantum key');
  if (kty !== 'EC') throw invalidFile(`a JWK's "kty" must be 'EC', but is ${quote(kty)}`);
  if (typeof crv !== 'string') throw badMember('crv', 'a string', crv);
  return { crv, x, y, d };
}

function otherAlgorithm(found: string): CurvecraftError {
  const message = `expected an elliptic-curve key for ECDSA or ECDH, but this JWK is ${found}`;
  return new CurvecraftError('UNSUPPORTED', message);
}

function badMember(name: string, wanted: string, value: unknown): CurvecraftError {
  return invalidFile(`a JWK's "${name}" must be ${wanted}, but is ${describe(value)}`);
}

/** Adds the keys of `jwk` to `parts`. Some writers give `null` for a member that they lack. */
export function addJwk(scratch: Scratch, curve: Curve, jwk: RawJwk, parts: Parts): void {
  const secret = jwk.d == null ? undefined : decode(scratch, jwk, 'd');
  if (secret) parts.secrets.push(secret);
  if (secret && jwk.x == null && jwk.y == null) {
    // With no public part to check it against, nothing else tells a short number from a cut one.
    if (secret.length >= curve.lengths.secretKey) return;
    throw invalidFile(`the JWK has no "x" and "y", and its "d" is too short: it may be cut off`);
  }
  const length = curve.lengths.sharedSecret;
  const [x, y] = ['x', 'y'].map((name) => {
    const coordinate = toLength(scratch, decode(scratch, jwk, name), length);
    if (coordinate) return coordinate;
    throw invalidFile(`the JWK's "${name}" is longer than the ${length} bytes of ${curve.name}`);
  });
  (secret ? parts.publicParts : parts.publicKeys).push(Uint8Array.of(4, ...x, ...y));
}

function decode(scratch: Scratch, jwk: RawJwk, name: string): Bytes {
  const text = jwk[name];
  if (typeof text !== 'string') throw badMember(name, 'a string of base64url', text);
  try {
    return fromBase64(scratch, text);
  } catch (error) {
    if ((error as CurvecraftError).code !== 'INVALID_KEY_FILE') throw error;
    throw invalidFile(`the JWK's "${name}" is not base64url: it is cut off or damaged`);
  }
}

/** The JWK of an uncompressed public key, with `secretKey` unless that is empty. */
export function writeJwk(
  scratch: Scratch,
  curve: Curve,
  secretKey: Uint8Array,
  publicKey: Uint8Array,
): Jwk {
  const crv = namingOf(curve.name).jwk as Jwk['crv'] | undefined;
  if (!crv) {
    const named = listCurves()
      .filter((name) => namingOf(name).jwk)
      .join(', ');
    const message = `JWK has no name for ${curve.name}, only for ${named}; use the format pem or der`;
    throw new CurvecraftError('UNSUPPORTED', message);
  }
  const middle = curve.lengths.compressedPublicKey;
  const x = toBase64url(scratch, publicKey.subarray(1, middle));
  const y = toBase64url(scratch, publicKey.subarray(middle));
  const jwk: Jwk = { kty: 'EC', crv, x, y };
  if (secretKey.length > 0) jwk.d = toBase64url(scratch, secretKey);
  return jwk;
}
