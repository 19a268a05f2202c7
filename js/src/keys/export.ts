import { type Bytes, copyBytes, EMPTY, expectBytes, expectText, wrongType } from '../bytes.js';
import { FILE_FORMAT_NAMES, STRUCTURE_NAMES } from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { expectChoice, expectOptions, type Options } from '../options.js';
import { drawSeed } from '../random.js';
import { decodeUtf8 } from '../vendor/utf8.js';
import { areEqual, misuse } from './checks.js';
import { expectHolder, type Holder, isCurve, namesOf, validPublicKey } from './holder.js';
import { writeJwk } from './jwk.js';
import { withScratch } from './scratch.js';
import { writeFile } from './service.js';
import type { ExportOptions, Jwk, KeyToExport, OctetJwk, OctetKeyToExport } from './types.js';

const FORMATS = ['pem', 'der', 'jwk', 'cose', 'openssh'] as const;
const OPTIONS = ['type', 'format', 'password', 'parameters', 'oid'];

type AnyKey = KeyToExport | OctetKeyToExport;

/**
 * Validates a key and writes it as PEM, byte for byte as OpenSSL 3.0 does, or its public key as a line
 * for OpenSSH.
 *
 * @example
 * exportKey({ curve: p256, secretKey }, { type: 'pkcs8', format: 'pem' });
 */
export function exportKey(
  key: AnyKey,
  options?: ExportOptions & { format?: 'pem' | 'openssh' },
): string;
/** Validates a key and writes it as DER, byte for byte as OpenSSL 3.0 does, or its public key as COSE. */
export function exportKey(key: AnyKey, options: ExportOptions & { format: 'der' | 'cose' }): Bytes;
/** Validates a key and writes it as a JWK. Throws `UNSUPPORTED` for a curve with no JWK name. */
export function exportKey(key: KeyToExport, options: ExportOptions & { format: 'jwk' }): Jwk;
/** Validates a key of Ed25519 or X25519 and writes it as a JWK. */
export function exportKey(
  key: OctetKeyToExport,
  options: ExportOptions & { format: 'jwk' },
): OctetJwk;
/** The same in a format that is chosen at run time. */
export function exportKey(
  key: OctetKeyToExport,
  options?: ExportOptions,
): string | Bytes | OctetJwk;
/** Validates a key and writes it in a format that is chosen at run time. */
export function exportKey(key: KeyToExport, options?: ExportOptions): string | Bytes | Jwk;
export function exportKey(key: AnyKey, options?: ExportOptions): string | Bytes | Jwk | OctetJwk {
  if (typeof key !== 'object' || key === null) {
    throw wrongType('key', 'an object with a curve and a secretKey or a publicKey', key);
  }
  const { secretKey, publicKey } = key;
  const holder = expectHolder(key.curve);
  const plan = planOf(holder, secretKey !== undefined, expectOptions(options, OPTIONS));
  const { format, structure, password } = plan;

  // One copy serves throughout, so that a shared buffer cannot change after it was validated.
  const secret =
    secretKey === undefined ? undefined : copyBytes(expectBytes(secretKey, 'secretKey'));
  try {
    const point = publicKeyOf(holder, secret, publicKey);
    // A padded scalar loses its zero, and libsodium's secret key its second half.
    const { secretKey: length } = holder.lengths;
    const bare = isCurve(holder) ? secret?.subarray(-length) : secret?.subarray(0, length);
    const scalar = bare && structure !== 'spki' ? bare : EMPTY;
    return withScratch((scratch) => {
      if (format === 'jwk') return writeJwk(scratch, holder, scalar, point);
      const numbers = [
        FILE_FORMAT_NAMES.indexOf(format),
        STRUCTURE_NAMES.indexOf(structure),
        Number(plan.isExplicit),
      ];
      const sealing = password === undefined ? [] : [password, drawSeed()];
      const file = writeFile(scratch, [
        Uint8Array.from(numbers),
        plan.oid,
        scalar,
        point,
        ...sealing,
      ]);
      return format === 'pem' || format === 'openssh' ? decodeUtf8(file) : copyBytes(file);
    });
  } finally {
    secret?.fill(0);
  }
}

/** The options, checked each alone and against the others. */
function planOf(holder: Holder, hasSecret: boolean, options: Options) {
  const { type = hasSecret ? 'pkcs8' : 'spki', format: name = 'pem', parameters, oid } = options;
  const asked = STRUCTURE_NAMES[expectChoice(type, 'type', STRUCTURE_NAMES)];
  const format = FORMATS[expectChoice(name, 'format', FORMATS)];
  const structure = format === 'cose' || format === 'openssh' ? 'spki' : asked;
  const password =
    options.password === undefined ? undefined : expectText(options.password, 'password');
  const isExplicit = expectChoice(parameters ?? 'named', 'parameters', ['named', 'explicit']) === 1;
  const { oids } = namesOf(holder);
  const isDer = format === 'pem' || format === 'der';

  if (structure !== 'spki' && !hasSecret) {
    throw misuse(`${structure} needs a secretKey; write a public key with the type spki`);
  }
  if (password !== undefined && !(isDer && structure === 'pkcs8')) {
    throw misuse('a password needs the type pkcs8, with a secretKey, and the format pem or der');
  }
  if ((isExplicit || oid !== undefined) && !isDer)
    throw misuse('parameters and oid need the format pem or der');
  if (isExplicit && oid !== undefined) throw misuse('explicit parameters have no oid');
  if (!isCurve(holder) && (isExplicit || structure === 'sec1')) {
    throw new CurvecraftError(
      'UNSUPPORTED',
      `${holder.name} has no sec1 and no explicit parameters`,
    );
  }
  return {
    format,
    structure,
    password,
    isExplicit,
    oid: oids[expectChoice(oid ?? oids[0], 'oid', oids)],
  };
}

/** Validates whichever keys are given, and returns the public key uncompressed. */
function publicKeyOf(holder: Holder, secretKey?: Uint8Array, publicKey?: Uint8Array): Bytes {
  const derived = secretKey === undefined ? undefined : holder.getPublicKey(secretKey);
  const point = publicKey === undefined ? derived : validPublicKey(holder, publicKey);
  if (!point) throw misuse('key must have a secretKey or a publicKey, but has neither');
  if (derived && !areEqual(derived, point)) throw misuse('publicKey does not match secretKey');
  return point;
}
