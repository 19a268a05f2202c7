// Key files made by the `openssl` command, and the means to take them apart.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { importKey } from 'curvecraft/keys';
import { describe, expect } from 'vitest';
import { describeCurves, isBuilt } from '../support/curves.js';
import { element, parse } from '../support/der.js';
import { expectError } from '../support/errors.js';

/** A suite for each built curve that `wanted` keeps, if the build holds the key-file module. */
export function describeKeys(wanted, suite) {
  if (isBuilt('keys')) describeCurves(wanted, suite);
  else describe.skip('keys is not built', () => {});
}

/** What `openssl` prints for these space-separated arguments. */
export const openssl = (command, input, cwd) =>
  execFileSync('openssl', command.split(' '), { input, cwd, stdio: 'pipe' });

/** Calls `use` with a folder that holds `files`. */
export function inFolder(files, use) {
  const folder = mkdtempSync(join(tmpdir(), 'curvecraft-'));
  try {
    for (const [name, contents] of Object.entries(files)) {
      writeFileSync(join(folder, name), contents);
    }
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A new private key on the curve that OpenSSL calls `name`, in PEM. */
export const generate = (name) => `${openssl(`ecparam -name ${name} -genkey -noout`)}`;

/** A certificate of `key`: signed by itself, or by an `issuer` of { key, certificate }. */
export function certify(key, subject, issuer) {
  const command = `req -x509 -key key -subj /CN=${subject}${issuer ? ' -CA ca -CAkey cakey' : ''}`;
  const files = issuer ? { key, ca: issuer.certificate, cakey: issuer.key } : { key };
  return inFolder(files, (folder) => `${openssl(command, '', folder)}`);
}

export const base64Of = (pem) => pem.replace(/-----[^-]+-----|\s/g, '');

export const derOf = (pem) => Buffer.from(base64Of(pem), 'base64');

export const pemOf = (label, der) =>
  `-----BEGIN ${label}-----\n${Buffer.from(der).toString('base64')}\n-----END ${label}-----\n`;

/** The raw keys in a SEC1 file, without the package's reader. */
export function keysOf(sec1) {
  const [[, secretKey, , publicPart]] = parse(new Uint8Array(derOf(sec1)));
  return { secretKey, publicKey: parse(publicPart)[0].subarray(1) };
}

export const sequence = (...fields) => element(0x30, ...fields);
export const bitString = (bytes) => element(3, [0], bytes);

export const EC_PUBLIC_KEY = element(6, [0x2a, 0x86, 0x48, 0xce, 0x3d, 2, 1]);
export const P256 = element(6, [0x2a, 0x86, 0x48, 0xce, 0x3d, 3, 1, 7]);
export const SECP256K1 = element(6, [0x2b, 0x81, 4, 0, 10]);

/** An ECPrivateKey with whichever fields are given. */
export const sec1Of = ({ secretKey, parameters, publicKey }) =>
  sequence(
    [2, 1, 1],
    element(4, secretKey),
    parameters ? element(0xa0, parameters) : [],
    publicKey ? element(0xa1, bitString(publicKey)) : [],
  );

/** PKCS#8 on P-256 around `sec1`, with more fields at its end. */
export const pkcs8Of = (version, sec1, ...more) =>
  sequence([2, 1, version], sequence(EC_PUBLIC_KEY, P256), element(4, sec1), ...more);

/** Asserts that `imported` is exactly this key. */
export function expectKey(imported, { curve, ...keys }, label) {
  const { curve: importedCurve, ...importedKeys } = imported;
  expect(importedCurve, label).toBe(curve);
  expect(importedKeys, label).toStrictEqual(keys);
}

/** Asserts that `file` is refused, with a message that holds no run of digits from any key. */
export function expectRefusal(file, code, message) {
  const error = expectError(() => importKey(file), code, message);
  expect(error.message).not.toMatch(/[\w+/]{24}/);
  expect(error.cause).toBeUndefined();
}
