// The one file here that imports every curve, so that a bundler can leave it out whole.
import { atIndex, errorOf } from '../api/failure.js';
import { attempt } from '../api/request.js';
import { ed448 } from '../curves/ed448.js';
import { ed25519 } from '../curves/ed25519.js';
import { x448 } from '../curves/x448.js';
import { x25519 } from '../curves/x25519.js';
import { CURVES } from '../derived/curves.js';
import * as wire from '../derived/protocol.js';
import type { CurvecraftError } from '../errors.js';
import { expectOptions, type Options } from '../options.js';
import { expectCurves, FILE_OPTIONS, fileToRead, keyOf, readOne } from './import.js';
import { service } from './service.js';
import type {
  FileCurve,
  ImportedKey,
  ImportOptions,
  ImportSetOptions,
  KeyCurve,
  KeyFile,
} from './types.js';
import { orWipe } from './validate.js';

const everyCurve = (): FileCurve[] => [...Object.values(CURVES), ed25519, x25519, ed448, x448];

/**
 * Reads and validates the key in a file of any format: PEM, DER, PKCS#12, a JWK, COSE, OpenSSH or a
 * Multikey. The file chooses the curve, so take others' keys with `importKeyFor`.
 *
 * @example
 * const { curve, secretKey } = importKey(readFileSync('key.pem'));
 * if (secretKey && 'sign' in curve) curve.sign('hello', secretKey);
 */
export function importKey(file: KeyFile, options?: ImportOptions): ImportedKey<FileCurve>;
export function importKey(file: KeyFile, given?: unknown): ImportedKey<KeyCurve> {
  const options = expectOptions(given, FILE_OPTIONS, ': give the curve, and raw, to importKeyFor');
  const curves = everyCurve();
  return keyOf(curves, readOne(curves, file, options));
}

/**
 * Reads and validates every key of a JWKS, an `authorized_keys` file, a PEM bundle or a PKCS#12 file,
 * in order. It leaves out keys of other kinds, such as RSA, and of curves outside `curves`. A damaged
 * key throws an error whose `index` is its place in the file.
 *
 * @example
 * const keys = importKeySet(await response.json(), { curves: [p256, ed25519] });
 * const key = keys.find(({ kid }) => kid === header.kid);
 */
export function importKeySet<Curves extends readonly KeyCurve[] = FileCurve[]>(
  file: KeyFile,
  options?: ImportSetOptions<Curves>,
): ImportedKey<Curves[number]>[];
export function importKeySet(file: KeyFile, given?: unknown): ImportedKey<KeyCurve>[] {
  return readSet(file, expectOptions(given, [...FILE_OPTIONS, 'curves']), keyOf);
}

/** The one key of a file or else its set of keys, each with the name of its format. */
export function describeKeys(
  file: KeyFile,
  options: ImportOptions = {},
): (ImportedKey<KeyCurve> & { format: string })[] {
  const described = (curves: KeyCurve[], found: wire.FileKeyRead) => ({
    ...keyOf(curves, found),
    format: found.format,
  });
  try {
    return [described(everyCurve(), readOne(everyCurve(), file, { ...options }))];
  } catch (error) {
    const { reason } = error as CurvecraftError;
    if (!/^(several-keys|ambiguous-chain|too-many-keys)$/.test(`${reason}`)) throw error;
    return readSet(file, { ...options }, described);
  }
}

function readSet<Key>(
  file: KeyFile,
  options: Options,
  make: (curves: KeyCurve[], found: wire.FileKeyRead) => Key,
): Key[] {
  const curves = options.curves === undefined ? everyCurve() : expectCurves(options.curves);
  const settings = { file: fileToRead(curves, file, options) };
  const found = attempt(service, wire.KEYS_READ_SET, settings, (failure) => {
    const error = errorOf(failure, {});
    throw failure.index === undefined ? error : atIndex(error, failure.index);
  });
  const makeAt = (key: wire.FileKeyRead): Key => {
    try {
      return make(curves, key);
    } catch (error) {
      throw atIndex(error, key.index);
    }
  };
  return orWipe(found, () => found.map(makeAt));
}
