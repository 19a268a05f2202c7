// JSON Web Keys: RFC 7517, RFC 7518 (6.2), RFC 8037 and RFC 8812, and Azure Key Vault's spellings.
import { describe, isBytes } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { listCurves, namingOf } from '../names.js';
import { quote } from '../options.js';
import { invalidFile, toLength, twoKeys } from './checks.js';
import { type Holder, isCurve, namesOf } from './holder.js';
import type { Scratch } from './scratch.js';
import { fromBase64, type Parts, toBase64url } from './service.js';
import type { Jwk, OctetJwk } from './types.js';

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

/** The keys among `values`, each of which is a JWK, a JWK set, or Azure's bundle around a JWK. */
export function expectJwks(values: readonly unknown[]): RawJwk[] {
  const keys = values.flatMap((value) => {
    const { kty, keys, key } = Object(value) as Members;
    if (kty === undefined && describe(key) === 'an object') return [key];
    if (kty !== undefined || !Array.isArray(keys)) return [value];
    if (keys.length === 0) throw invalidFile('the JWK set holds no key');
    return keys as unknown[];
  });
  const members = keys.map((key) => Object(key) as Members);
  if (members.some(({ kty }) => kty !== members[0].kty)) throw twoKeys();
  return members.map(expectEllipticCurve);
}

function expectEllipticCurve({ kty: spelt, crv, x, y, d }: Members): RawJwk {
  const kty = typeof spelt === 'string' ? spelt.replace(/-HSM$/, '') : spelt;
  const isOctet = crv === 'Ed25519' || crv === 'X25519';
  if (kty === 'oct') throw otherAlgorithm('a symmetric key');
  if (kty === 'RSA') throw otherAlgorithm('an RSA key');
  if (kty === 'AKP') throw otherAlgorithm('a post-quantum key');
  if (kty === 'OKP' && !isOctet) throw otherAlgorithm(`an OKP key on ${quote(crv)}`);
  const wanted = isOctet ? 'OKP' : 'EC';
  if (kty !== wanted)
    throw invalidFile(`a JWK's "kty" must be '${wanted}', but is ${quote(spelt)}`);
  if (typeof crv !== 'string') throw badMember('crv', 'a string', crv);
  return { crv: crv === 'P-256K' ? 'secp256k1' : crv, x, y, d };
}

function otherAlgorithm(found: string): CurvecraftError {
  const message = `expected an elliptic-curve key for ECDSA or ECDH, but this JWK is ${found}`;
  return new CurvecraftError('UNSUPPORTED', message);
}

function badMember(name: string, wanted: string, value: unknown): CurvecraftError {
  return invalidFile(`a JWK's "${name}" must be ${wanted}, but is ${describe(value)}`);
}

/** Adds the keys of `jwk` to `parts`. Some writers give `null` for a member that they lack. */
export function addJwk(scratch: Scratch, curve: Holder, jwk: RawJwk, parts: Parts): void {
  const secret = jwk.d == null ? undefined : decode(scratch, jwk, 'd');
  if (secret) parts.secrets.push(secret);
  if (secret && jwk.x == null && jwk.y == null) {
    // With no public part to check it against, nothing else tells a short number from a cut one.
    if (secret.length >= curve.lengths.secretKey) return;
    throw invalidFile(`the JWK has no "x" and "y", and its "d" is too short: it may be cut off`);
  }
  const points = secret ? parts.publicParts : parts.publicKeys;
  if (!isCurve(curve)) return void points.push(decode(scratch, jwk, 'x'));
  const length = curve.lengths.sharedSecret;
  const [x, y] = ['x', 'y'].map((name) => {
    const coordinate = toLength(scratch, decode(scratch, jwk, name), length);
    if (coordinate) return coordinate;
    throw invalidFile(`the JWK's "${name}" is longer than the ${length} bytes of ${curve.name}`);
  });
  points.push(Uint8Array.of(4, ...x, ...y));
}

function decode(scratch: Scratch, jwk: RawJwk, name: string): Uint8Array {
  const text = jwk[name];
  // Azure's library has already decoded it.
  if (isBytes(text)) return text;
  if (typeof text !== 'string') throw badMember(name, 'a string of base64url', text);
  const bytes = fromBase64(scratch, text);
  if (bytes) return bytes;
  throw invalidFile(`the JWK's "${name}" is not base64url: it is cut off or damaged`);
}

/** The JWK of an uncompressed public key, with `secretKey` unless that is empty. */
export function writeJwk(
  scratch: Scratch,
  curve: Holder,
  secretKey: Uint8Array,
  publicKey: Uint8Array,
): Jwk | OctetJwk {
  const crv = namesOf(curve).jwk;
  if (!crv) {
    const named = listCurves()
      .filter((name) => namingOf(name).jwk)
      .join(', ');
    const message = `JWK has no name for ${curve.name}, only for ${named}; use the format pem or der`;
    throw new CurvecraftError('UNSUPPORTED', message);
  }
  const d = secretKey.length > 0 && { d: toBase64url(scratch, secretKey) };
  if (!isCurve(curve))
    return { kty: 'OKP', crv, x: toBase64url(scratch, publicKey), ...d } as OctetJwk;
  const middle = curve.lengths.compressedPublicKey;
  const x = toBase64url(scratch, publicKey.subarray(1, middle));
  const y = toBase64url(scratch, publicKey.subarray(middle));
  return { kty: 'EC', crv, x, y, ...d } as Jwk;
}
