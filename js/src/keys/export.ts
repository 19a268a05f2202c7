import {
  type Bytes,
  byteLength,
  classOf,
  copyBytes,
  expectBytes,
  expectText,
  wrongType,
} from '../bytes.js';
import { FILE_FORMAT_NAMES, STRUCTURE_NAMES } from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { expectChoice, expectOptions, type Options } from '../options.js';
import { areEqual, expectKeyCurve, isSec1, validPublicKey } from './curve.js';
import { type FileSettings, writeKey } from './service.js';
import type { ExportOptions, FileCurve, JwkOf, KeyCurve, KeyToExport } from './types.js';

const OPTIONS = ['type', 'format', 'password', 'parameters', 'oid'];

const misuse = (message: string): CurvecraftError =>
  new CurvecraftError('INVALID_ARGUMENT', message);

/**
 * Validates a key and writes it as PEM, byte for byte as OpenSSL 3.0 does, or its public key as a line
 * for OpenSSH.
 *
 * @example
 * exportKey({ curve: p256, secretKey }, { type: 'pkcs8', format: 'pem' });
 */
export function exportKey(
  key: KeyToExport,
  options?: ExportOptions & { format?: 'pem' | 'openssh' },
): string;
/** Validates a key and writes it as DER, byte for byte as OpenSSL 3.0 does, or its public key as COSE. */
export function exportKey(
  key: KeyToExport,
  options: ExportOptions & { format: 'der' | 'cose' },
): Bytes;
/** Validates a key and writes it as a JWK. Throws `UNSUPPORTED` for a curve with no JWK name. */
export function exportKey<C extends FileCurve>(
  key: KeyToExport<C>,
  options: ExportOptions & { format: 'jwk' },
): JwkOf<C>;
/** Validates a key and writes it in a format that is chosen at run time. */
export function exportKey<C extends FileCurve>(
  key: KeyToExport<C>,
  options?: ExportOptions,
): string | Bytes | JwkOf<C>;
export function exportKey(key: KeyToExport, options?: ExportOptions): unknown {
  if (classOf(key) !== 'Object') {
    throw wrongType('key', 'an object with a curve and a secretKey or a publicKey', key);
  }
  const { secretKey, publicKey } = key;
  const curve = expectKeyCurve(key.curve);
  if (curve.name === 'schnorr') {
    const message = 'schnorr has no key files of its own: write its secret key as one of secp256k1';
    throw new CurvecraftError('UNSUPPORTED', message);
  }
  const settings = settingsOf(expectOptions(options, OPTIONS), secretKey !== undefined);

  // One copy serves throughout, so that a shared buffer cannot change after it was validated.
  const secret =
    secretKey === undefined ? undefined : copyBytes(expectBytes(secretKey, 'secretKey'));
  try {
    const point = publicKeyOf(curve, secret, publicKey);
    // A padded scalar loses its zero, and libsodium's secret key its second half.
    const { secretKey: length } = curve.lengths;
    const bare = isSec1(curve) ? secret?.subarray(-length) : secret?.subarray(0, length);
    return writeKey({ curve, secretKey: bare, publicKey: point }, settings);
  } finally {
    secret?.fill(0);
  }
}

/** The options, checked each alone and against the others. */
function settingsOf(options: Options, hasSecret: boolean): FileSettings {
  const { format: name = 'pem', parameters = 'named', oid } = options;
  const format = FILE_FORMAT_NAMES[expectChoice(name, 'format', FILE_FORMAT_NAMES)];
  const holdsSecret = format !== 'cose' && format !== 'openssh';
  const { type = hasSecret && holdsSecret ? 'pkcs8' : 'spki' } = options;
  const structure = STRUCTURE_NAMES[expectChoice(type, 'type', STRUCTURE_NAMES)];
  const isExplicit = expectChoice(parameters, 'parameters', ['named', 'explicit']) === 1;
  const password = 'password' in options ? expectPassword(options.password) : undefined;
  const isDer = format === 'pem' || format === 'der';

  if (password !== undefined && !(isDer && structure === 'pkcs8')) {
    throw misuse('a password needs the type pkcs8, with a secretKey, and the format pem or der');
  }
  if (structure !== 'spki' && !holdsSecret) {
    const remedy = 'leave the type out, or save the secret key as pem, der or jwk';
    throw misuse(`the format ${format} holds only a public key, and no ${structure}: ${remedy}`);
  }
  if (structure !== 'spki' && !hasSecret) {
    throw misuse(`${structure} needs a secretKey; write a public key with the type spki`);
  }
  if (oid !== undefined && typeof oid !== 'string') throw wrongType('oid', 'a dotted OID', oid);
  if ((isExplicit || oid !== undefined) && !isDer) {
    throw misuse('parameters and oid need the format pem or der');
  }
  if (isExplicit && oid !== undefined) throw misuse('explicit parameters have no oid');
  return { format, structure, password, isExplicit, oid };
}

/** An unset environment variable must not leave a key in the clear. */
function expectPassword(given: unknown): Uint8Array | string {
  const password = given === undefined ? '' : expectText(given, 'password');
  if (typeof password === 'string' ? password : byteLength(password) > 0) return password;
  const state = given === undefined ? 'undefined' : 'empty';
  throw misuse(
    `password is ${state}: give one, or leave the option out to write the key in the clear`,
  );
}

/** Validates whichever keys are given, and returns the public key uncompressed. */
function publicKeyOf(curve: KeyCurve, secretKey?: Uint8Array, publicKey?: Uint8Array): Bytes {
  const derived = secretKey === undefined ? undefined : curve.getPublicKey(secretKey);
  const point = publicKey === undefined ? derived : validPublicKey(curve, publicKey);
  if (!point) throw misuse('key must have a secretKey or a publicKey, but has neither');
  if (derived && !areEqual(derived, point)) throw misuse('publicKey does not match secretKey');
  return point;
}
