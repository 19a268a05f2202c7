// Reads a file of any kind. It imports no curve.
import type { Ed25519, X25519 } from '../api/scheme-types.js';
import type { Curve } from '../api/types.js';
import { describe, expectBytes, expectText, wrongType } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { describeCurve, findCurveName, listCurves } from '../names.js';
import { expectChoice, expectOptions, type Options } from '../options.js';
import { type Half, likeness, readBare } from './bare.js';
import { invalidFile, misuse } from './checks.js';
import { expectHolder, type Holder, isCurve, OCTET_KEYS } from './holder.js';
import { addJwk, expectJwks, parseJson } from './jwk.js';
import { type Scratch, withScratch } from './scratch.js';
import { noParts, type Parts, readFile } from './service.js';
import { type FoundKey, theKey } from './the-key.js';
import type { ImportedKey, ImportedOctetKey, ImportForOptions, KeyFile } from './types.js';

const HALVES: readonly Half[] = ['public', 'secret'];

/** Reads a key of `ed25519` or `x25519`, and throws `UNKNOWN_CURVE` for any other. */
export function importKeyFor<Scheme extends Ed25519 | X25519>(
  curve: Scheme,
  file: KeyFile,
  options?: ImportForOptions,
): ImportedOctetKey<Scheme>;
/** Reads a key of `curve` that is encrypted, or bare. */
export function importKeyFor(
  curve: Curve,
  file: KeyFile,
  options: ImportForOptions | undefined,
): ImportedKey;
/**
 * Reads a key of `curve` as `importKey` does, and throws `UNKNOWN_CURVE` for any other curve. A
 * bundle that calls only this holds no other curve.
 *
 * @example
 * const { publicKey } = importKeyFor(p256, await response.json());
 */
export function importKeyFor(curve: Curve, file: KeyFile): ImportedKey;
export function importKeyFor(curve: Holder, file: KeyFile, given?: unknown): FoundKey {
  expectHolder(curve);
  return importWith(file, importOptions(given, ['password', 'raw']), [curve], (name) => {
    if (name === undefined || name === curve.name) return curve;
    if (isCurve(curve)) refuseOctetKey(name);
    const message = `expected a key of ${curve.name}, but this is a key of ${name}`;
    throw new CurvecraftError('UNKNOWN_CURVE', message);
  });
}

/** The options of either function. `map` passes an index in their place. */
export const importOptions = (given: unknown, names: string[], hint?: string): Options =>
  expectOptions(typeof given === 'number' ? undefined : given, names, hint);

/** Throws `UNSUPPORTED` for Ed25519 and X25519, where the caller expects a curve that signs and agrees. */
export function refuseOctetKey(name: string): void {
  if (!Object.hasOwn(OCTET_KEYS, name)) return;
  const found = `this key's algorithm is ${OCTET_KEYS[name as keyof typeof OCTET_KEYS].jwk}`;
  const remedy = `import { ${name} } from 'curvecraft', and read it with importKeyFor(${name}, file)`;
  const message = `expected an elliptic-curve key for ECDSA, ECDH or SM2, but ${found}: ${remedy}`;
  throw new CurvecraftError('UNSUPPORTED', message);
}

/**
 * Reads a key of one of `holders`. `choose` gives that for the name in the file, if there is one, or
 * throws.
 */
export function importWith(
  file: unknown,
  { password, raw }: Options,
  holders: readonly Holder[],
  choose: (name?: string) => Holder,
): FoundKey {
  const phrase = password === undefined ? undefined : expectText(password, 'password');
  const half = raw === undefined ? undefined : HALVES[expectChoice(raw, 'raw', HALVES)];
  if (half && phrase !== undefined) throw misuse('a bare key has no password');
  return withScratch((scratch) => {
    const isObject = describe(file) === 'an object' && !half;
    let parts = noParts();
    if (half)
      parts = readBare(scratch, holders[0], expectFile(file, 'a string or a Uint8Array'), half);
    else if (!isObject) parts = readOrHint(scratch, expectFile(file), phrase, holders);
    const jwks = expectJwks(isObject ? [file] : parts.json.flatMap(parseJson));
    const holder = choose(theName([...parts.curves, ...jwks.map(({ crv }) => crv)]));
    for (const jwk of jwks) addJwk(scratch, holder, jwk, parts);
    return theKey(scratch, holder, parts);
  });
}

function expectFile(
  file: unknown,
  wanted = 'a string, a Uint8Array or a JWK',
): Uint8Array | string {
  if (/(KeyObject|CryptoKey)$/.test(describe(file))) {
    throw wrongType('the key file', wanted, file, ': export it as a JWK, PKCS#8 or SPKI first');
  }
  return typeof file === 'string' ? file : expectBytes(file, 'the key file', wanted);
}

/** The parts of a file. If it is none, the error says what bare key it may be. */
function readOrHint(
  scratch: Scratch,
  file: Uint8Array | string,
  password: Uint8Array | string | undefined,
  holders: readonly Holder[],
): Parts {
  try {
    return readFile(scratch, file, password);
  } catch (error) {
    const { code, message } = error as CurvecraftError;
    const hint = code === 'INVALID_KEY_FILE' && likeness(scratch, holders, file);
    throw hint ? invalidFile(`${message}; ${hint}`) : error;
  }
}

/** The one export behind all of `names`. */
function theName(names: readonly string[]): string | undefined {
  const [first, second] = new Set([...new Set(names)].map(known));
  if (second === undefined) return first;
  const causes = "it holds two different keys, or parameters that are not its key's";
  throw invalidFile(`the file names two curves, ${first} and ${second}: ${causes}`);
}

function known(name: string): string {
  const isIt = ([, { oids, jwk }]: [string, { oids: readonly string[]; jwk: string }]): boolean =>
    name === jwk || name === oids[0];
  const found = findCurveName(name) ?? Object.entries(OCTET_KEYS).find(isIt)?.[0];
  if (found) return found;
  const message = `the key's curve, ${describeCurve(name)}, is none of ${listCurves().join(', ')}`;
  throw new CurvecraftError('UNKNOWN_CURVE', message);
}
