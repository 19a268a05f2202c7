// Reads the key of a file, for curves that the caller names. It imports no curve.
import { ask } from '../api/request.js';
import { classOf, expectBytes, expectText, isArray, isBytes, wrongType } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError, hostError } from '../errors.js';
import { describeCurve, findCurveName } from '../names.js';
import { expectChoice, expectOptions, type Options } from '../options.js';
import { expectKeyCurve } from './curve.js';
import { limited, service } from './service.js';
import type { ImportedKey, ImportForOptions, KeyCurve, KeyFile } from './types.js';
import { orWipe, validate } from './validate.js';

/** The bytes that scrypt may take by default, and at most. */
const [USUAL_MEMORY, MOST_MEMORY] = [2 ** 27, 2 ** 30];

/** The options of every call that reads a file. */
export const FILE_OPTIONS = ['password', 'maxMemory'];

/**
 * Reads a key as `importKey` does, but throws `UNKNOWN_CURVE` unless it is on this curve, or on one
 * of these. Use it for keys that others send. A bundle that calls only this holds no other curve.
 *
 * @example
 * const { curve, publicKey } = importKeyFor([p256, ed25519], await response.json());
 */
export function importKeyFor<const Curves extends KeyCurve | readonly KeyCurve[]>(
  curves: Curves,
  file: KeyFile,
  options?: ImportForOptions,
): ImportedKey<Curves extends readonly (infer One extends KeyCurve)[] ? One : Curves>;
export function importKeyFor(
  given: unknown,
  file: unknown,
  settings?: unknown,
): ImportedKey<KeyCurve> {
  const curves = expectCurves(given);
  const options = expectOptions(settings, [...FILE_OPTIONS, 'raw', 'encoding']);
  const isBare = options.raw !== undefined || options.encoding !== undefined;
  return keyOf(curves, isBare ? readBare(curves, file, options) : readOne(curves, file, options));
}

/** One curve or a list of them, as a list. */
export function expectCurves(given: unknown): KeyCurve[] {
  const curves = new Set<KeyCurve>();
  for (const curve of isArray(given) ? given : [given]) curves.add(expectKeyCurve(curve));
  if (curves.size > 0) return [...curves];
  throw new CurvecraftError(
    'INVALID_ARGUMENT',
    'the list of curves is empty, so no key could pass',
  );
}

/** What a file says of its one key. */
export const readOne = (curves: KeyCurve[], file: unknown, options: Options): wire.FileKeyRead =>
  ask(service, wire.KEYS_READ, { file: fileToRead(curves, file, options) });

/** The valid key, if its curve is one of `curves`. */
export function keyOf(curves: KeyCurve[], found: wire.FileKeyRead): ImportedKey<KeyCurve> {
  return orWipe([found], () => {
    const curve = curves.find(({ name }) => name === found.curve);
    if (curve) return validate(curve, found);
    const names = curves.map(({ name }) => name).join(', ');
    const name = findCurveName(found.curve) ?? describeCurve(found.curve);
    const message = `expected a key of ${curves.length > 1 ? `one of ${names}` : names}, but this key's curve is ${name}`;
    throw new CurvecraftError('UNKNOWN_CURVE', message, { reason: 'other-curve' });
  });
}

/** The arguments of a call that reads a file, checked. */
export function fileToRead(curves: KeyCurve[], file: unknown, options: Options): wire.FileToRead {
  const { password, maxMemory = USUAL_MEMORY } = options;
  const isBytesCount = typeof maxMemory === 'number' && Number.isInteger(maxMemory);
  if (!isBytesCount || maxMemory < 1 || maxMemory > MOST_MEMORY) {
    const message = `maxMemory must be a number of bytes from 1 to ${MOST_MEMORY} (1 GiB)`;
    throw new CurvecraftError('INVALID_ARGUMENT', message);
  }
  return {
    contents: expectFile(classOf(file) === 'Object' ? toJson(file) : file),
    password: password === undefined ? undefined : limited(expectText(password, 'password')),
    maxMemory,
    curves: curves.map(({ name }) => name),
  };
}

function expectFile(
  file: unknown,
  wanted = 'a string, a Uint8Array or a JWK',
): Uint8Array | string {
  if (/(KeyObject|CryptoKey)$/.test(classOf(file))) {
    throw wrongType('the key file', wanted, file, ': export it as a JWK, PKCS#8 or SPKI first');
  }
  return limited(typeof file === 'string' ? file : expectBytes(file, 'the key file', wanted));
}

/** The text of a JWK. Azure's library gives its numbers as bytes, which become arrays. */
function toJson(jwk: unknown): string {
  try {
    return JSON.stringify(jwk, function (this: Options, name: string, value: unknown) {
      const member = this[name];
      return isBytes(member) ? Array.from(limited(member)) : value;
    });
  } catch (cause) {
    throw hostError('INVALID_ARGUMENT', 'the key file is an object that has no JSON form', cause);
  }
}

function readBare(curves: KeyCurve[], file: unknown, options: Options): wire.FileKeyRead {
  const { raw, encoding, password } = options;
  const half = wire.HALF_NAMES[expectChoice(raw, 'raw', wire.HALF_NAMES)];
  if (curves.length > 1 || password !== undefined) {
    const message = 'a bare key has no password and names no curve, so raw needs exactly one curve';
    throw new CurvecraftError('INVALID_ARGUMENT', message);
  }
  const encodings = wire.TEXT_ENCODING_NAMES;
  return ask(service, wire.KEYS_READ_BARE, {
    curve: curves[0].name,
    half,
    contents: expectFile(file, 'a string or a Uint8Array'),
    isText: typeof file === 'string',
    encoding:
      encoding === undefined ? undefined : encodings[expectChoice(encoding, 'encoding', encodings)],
  });
}
