import type { Curve } from '../api/types.js';
import { type Bytes, copyBytes, EMPTY, expectBytes, wrongType } from '../bytes.js';
import { STRUCTURE_NAMES } from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { namingOf } from '../names.js';
import { expectChoice, expectOptions } from '../options.js';
import { ascii } from '../utf8.js';
import { areEqual, expectCurve } from './checks.js';
import { writeJwk } from './jwk.js';
import { withScratch } from './scratch.js';
import { writeFile } from './service.js';
import type { ExportOptions, Jwk, KeyFormat, KeyToExport } from './types.js';

const FORMATS: readonly KeyFormat[] = ['pem', 'der', 'jwk'];

/**
 * Validates a key and writes it as PEM, byte for byte as OpenSSL 3.0 does.
 *
 * @example
 * exportKey({ curve: p256, secretKey }, { type: 'pkcs8', format: 'pem' });
 */
export function exportKey(key: KeyToExport, options?: ExportOptions & { format?: 'pem' }): string;
/** Validates a key and writes it as DER, byte for byte as OpenSSL 3.0 does. */
export function exportKey(key: KeyToExport, options: ExportOptions & { format: 'der' }): Bytes;
/** Validates a key and writes it as a JWK. Throws `UNSUPPORTED` for a curve with no JWK name. */
export function exportKey(key: KeyToExport, options: ExportOptions & { format: 'jwk' }): Jwk;
/** Validates a key and writes it in a format that is chosen at run time. */
export function exportKey(key: KeyToExport, options?: ExportOptions): string | Bytes | Jwk;
export function exportKey(key: KeyToExport, options?: ExportOptions): string | Bytes | Jwk {
  if (typeof key !== 'object' || key === null) {
    throw wrongType('key', 'an object with a curve and a secretKey or a publicKey', key);
  }
  const { secretKey, publicKey } = key;
  const curve = expectCurve(key.curve);
  const usual = secretKey === undefined ? 'spki' : 'pkcs8';
  const { type = usual, format = 'pem' } = expectOptions(options, ['type', 'format']);
  const structure = STRUCTURE_NAMES[expectChoice(type, 'type', STRUCTURE_NAMES)];
  expectChoice(format, 'format', FORMATS);
  if (structure !== 'spki' && secretKey === undefined) {
    throw misuse(`${structure} needs a secretKey; write a public key with the type spki`);
  }

  // One copy serves throughout, so that a shared buffer cannot change after it was validated.
  const secret =
    secretKey === undefined ? undefined : copyBytes(expectBytes(secretKey, 'secretKey'));
  try {
    const point = publicKeyOf(curve, secret, publicKey);
    // Files have it at the order's length, so a key that was padded loses its zero.
    const scalar =
      secret && structure !== 'spki' ? secret.subarray(-curve.lengths.secretKey) : EMPTY;
    return withScratch((scratch) => {
      if (format === 'jwk') return writeJwk(scratch, curve, scalar, point);
      const fields = { oid: namingOf(curve.name).oids[0], secretKey: scalar, publicKey: point };
      const file = writeFile(scratch, structure, format === 'pem', fields);
      return format === 'pem' ? ascii(file) : copyBytes(file);
    });
  } finally {
    secret?.fill(0);
  }
}

/** Validates whichever keys are given, and returns the public key uncompressed. */
function publicKeyOf(curve: Curve, secretKey?: Uint8Array, publicKey?: Uint8Array): Bytes {
  const derived = secretKey === undefined ? undefined : curve.getPublicKey(secretKey);
  const point = publicKey === undefined ? derived : curve.convertPublicKey(publicKey);
  if (!point) throw misuse('key must have a secretKey or a publicKey, but has neither');
  if (derived && !areEqual(derived, point)) throw misuse('publicKey does not match secretKey');
  return point;
}

function misuse(message: string): CurvecraftError {
  return new CurvecraftError('INVALID_ARGUMENT', message);
}
