// Turns what a file says into one valid key. It imports no curve.
import type { Curve } from '../api/types.js';
import { type Bytes, copyBytes, describe, expectBytes, wrongType } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { type CurveName, describeCurve, findCurveName, listCurves } from '../names.js';
import { expectOptions } from '../options.js';
import { areEqual, expectCurve, invalidFile, toLength, twoKeys } from './checks.js';
import { addJwk, expectJwks, parseJson } from './jwk.js';
import { type Scratch, withScratch } from './scratch.js';
import { noParts, type Parts, readFile } from './service.js';
import type { ImportedKey, KeyFile } from './types.js';

/**
 * Reads a key of `curve` as `importKey` does, and throws `UNKNOWN_CURVE` for any other curve. A
 * bundle that calls only this holds no other curve.
 *
 * @example
 * const { publicKey } = importKeyFor(p256, await response.json());
 */
export function importKeyFor(curve: Curve, file: KeyFile): ImportedKey;
export function importKeyFor(curve: Curve, file: KeyFile, options?: unknown): ImportedKey {
  expectCurve(curve);
  return importWith(file, options, (name) => {
    if (name === undefined || name === curve.name) return curve;
    const message = `expected a key of ${curve.name}, but this is a key of ${name}`;
    throw new CurvecraftError('UNKNOWN_CURVE', message);
  });
}

/** Reads a key. `choose` gives the curve for the name in the file, if there is one, or throws. */
export function importWith(
  file: unknown,
  options: unknown,
  choose: (name?: CurveName) => Curve,
): ImportedKey {
  // `map` passes an index.
  if (typeof options !== 'number') expectOptions(options, [], ': give the curve with importKeyFor');
  return withScratch((scratch) => {
    const isObject = describe(file) === 'an object';
    const parts = isObject ? noParts() : readFile(scratch, expectFile(file));
    const jwks = expectJwks(isObject ? [file] : parts.json.flatMap(parseJson));
    const curve = choose(theCurve([...parts.curves, ...jwks.map(({ crv }) => crv)]));
    for (const jwk of jwks) addJwk(scratch, curve, jwk, parts);
    return theKey(scratch, curve, parts);
  });
}

function expectFile(file: unknown): Uint8Array | string {
  const wanted = 'a string, a Uint8Array or a JWK';
  if (/(KeyObject|CryptoKey)$/.test(describe(file))) {
    throw wrongType('the key file', wanted, file, ': export it as a JWK, PKCS#8 or SPKI first');
  }
  return typeof file === 'string' ? file : expectBytes(file, 'the key file', wanted);
}

/** The one curve behind all of `names`. */
function theCurve(names: readonly string[]): CurveName | undefined {
  const [first, second] = new Set([...new Set(names)].map(known));
  if (second === undefined) return first;
  const causes = "it holds two different keys, or parameters that are not its key's";
  throw invalidFile(`the file names two curves, ${first} and ${second}: ${causes}`);
}

function known(name: string): CurveName {
  const found = findCurveName(name);
  if (found) return found;
  const message = `the key's curve, ${describeCurve(name)}, is none of ${listCurves().join(', ')}`;
  throw new CurvecraftError('UNKNOWN_CURVE', message);
}

/** The one key that all of `parts` agree on. */
function theKey(scratch: Scratch, curve: Curve, parts: Parts): ImportedKey {
  const secrets = parts.secrets.map((secret) => validSecret(scratch, curve, secret));
  const publicKeys = distinct(parts.publicKeys).map((point) => curve.convertPublicKey(point));
  const secretKey = secrets.at(0);
  const publicKey = secretKey ? curve.getPublicKey(secretKey) : publicKeys[0];
  const allAre = (keys: Bytes[], key: Bytes): boolean => keys.every((one) => areEqual(one, key));
  if (secretKey && !allAre(secrets, secretKey)) throw twoKeys();

  const isMatch = (part: Uint8Array): boolean =>
    areEqual(part, publicKey) ||
    (curve.isValidPublicKey(part) && areEqual(curve.convertPublicKey(part), publicKey));
  if (!distinct(parts.publicParts).every(isMatch)) {
    const causes = 'the file is damaged, or was put together from two keys';
    throw invalidFile(`the key's public part does not match its secret: ${causes}`);
  }
  if (!allAre(publicKeys, publicKey)) throw twoKeys();
  return secretKey ? { curve, secretKey: copyBytes(secretKey), publicKey } : { curve, publicKey };
}

function validSecret(scratch: Scratch, curve: Curve, secret: Uint8Array): Bytes {
  const secretKey = toLength(scratch, secret, curve.lengths.secretKey);
  if (secretKey && curve.isValidSecretKey(secretKey)) return secretKey;
  const message = `the file's secret key is zero, or too large for ${curve.name}`;
  throw new CurvecraftError('INVALID_SECRET_KEY', message);
}

/**
 * The first few of `points` that differ in their bytes. A key has three encodings, so any more are
 * of two keys, and the rest need not be validated to refuse the file.
 */
function distinct(points: readonly Uint8Array[]): Uint8Array[] {
  const kept: Uint8Array[] = [];
  for (const point of points) {
    if (kept.length <= 3 && !kept.some((other) => areEqual(other, point))) kept.push(point);
  }
  return kept;
}
