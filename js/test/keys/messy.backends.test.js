// Files as they really come. Each must give the key of the clean file.
import crypto from 'node:crypto';
import { runInNewContext } from 'node:vm';
import { importKey, importKeyFor, ready } from 'curvecraft/keys';
import { beforeAll, describe, expect, test } from 'vitest';
import { concat, toBytes } from '../support/bytes.js';
import { element, integer } from '../support/der.js';
import {
  base64Of,
  bitString,
  certify,
  derOf,
  describeKeys,
  expectKey,
  generate,
  inFolder,
  keysOf,
  openssl,
  P256,
  pemOf,
  pkcs8Of,
  sec1Of,
  sequence,
} from './files.js';

const utf16 = (text) => Buffer.from(text, 'utf16le');
const crlf = (text) => text.replaceAll('\n', '\r\n');
const wrap = (text, width) => text.replace(new RegExp(`.{${width}}`, 'g'), '$&\n');
const base64 = (text) => Buffer.from(text).toString('base64');

/** What happens to any text, be it PEM or a JWK. */
const TEXT_FORMS = {
  CRLF: crlf,
  'CR alone': (text) => text.replaceAll('\n', '\r'),
  'no last line break': (text) => text.trim(),
  'blank lines': (text) => text.replaceAll('\n', ' \n\n'),
  'a byte-order mark in a string': (text) => `\ufeff${text}`,
  'a byte-order mark in bytes': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16 from PowerShell': (text) => utf16(`\ufeff${crlf(text)}`),
  'UTF-16 with no mark': utf16,
  'UTF-16, big-endian': (text) => utf16(`\ufeff${text}`).swap16(),
  'UTF-16 read as UTF-8': (text) => `${utf16(`\ufeff${text}`)}`,
  indented: (text) => text.replace(/^/gm, '\t  '),
  'indented with no-break spaces': (text) => text.replace(/^/gm, '\u00a0\u00a0'),
  'one line, with spaces': (text) => text.replaceAll('\n', ' '),
  'one line, with none': (text) => text.replaceAll('\n', ''),
  'literal \\n': (text) => text.replaceAll('\n', '\\n'),
  'literal \\r\\n, escaped twice': (text) => text.replaceAll('\n', '\\\\r\\\\n'),
  'a JSON string': (text) => JSON.stringify(text),
  'a line of a .env file': (text) => `KEY='${text.replaceAll('\n', '\\n')}'\n`,
  'in double quotes, with nothing escaped': (text) => `KEY="${text}"`,
  'text before and after': (text) => `0 s:Schlüssel\n----- BEGIN MAIL -----\n${text}Regards\n`,
  'a terminating zero': (text) => `${text}\0`,
  'base64 of the whole file': base64,
  twice: (text) => text + text,
};

const PEM_FORMS = {
  ...TEXT_FORMS,
  'rewrapped at 76': (pem) => pem.replace(/\n[^-]+/, `\n${wrap(base64Of(pem), 76)}\n`),
  'rewrapped through its markers': (pem) => wrap(pem.replaceAll('\n', ''), 7),
  'no padding': (pem) => pem.replaceAll('=', ''),
  headers: (pem) => pem.replace('\n', '\nComment: mine\nkeyID: AB:CD\n\n'),
  'JSON with every escape': (pem) =>
    JSON.stringify({ private_key: pem })
      .replaceAll('/', '\\/')
      .replaceAll('+', '\\u002B')
      .replaceAll('=', '\\u003d'),
  'bare base64': base64Of,
  'bare base64 in lines': (pem) => Buffer.from(crlf(wrap(base64Of(pem), 64))),
  'bare base64 in quotes': (pem) => `"${base64Of(pem)}"`,
  'bare base64url': (pem) => derOf(pem).toString('base64url'),
  'DER and a line break': (pem) => concat(derOf(pem), [13, 10]),
  'a view into a larger array': (pem) => concat([1], derOf(pem), [1]).subarray(1, -1),
  'bytes of another realm': (pem) => runInNewContext('Uint8Array.from(der)', { der: derOf(pem) }),
};

describeKeys(['p256'], ({ curve }) => {
  const files = {};
  let pair;
  let jwk;
  const expected = (type) => (/spki|cert/.test(type) ? { curve, publicKey: pair.publicKey } : pair);

  beforeAll(() => {
    files.sec1 = generate('prime256v1');
    files.pkcs8 = `${openssl('pkey', files.sec1)}`;
    files.spki = `${openssl('pkey -pubout', files.sec1)}`;
    files.certificate = certify(files.sec1, 'leaf');
    pair = { curve, ...keysOf(files.sec1) };
    jwk = crypto.createPrivateKey(files.sec1).export({ format: 'jwk' });
  });

  test.each(Object.keys(PEM_FORMS))('PEM: %s', (form) => {
    for (const [type, pem] of Object.entries(files)) {
      expectKey(importKey(PEM_FORMS[form](pem)), expected(type), type);
    }
  });

  test.each(Object.keys(TEXT_FORMS))('JWK: %s', (form) => {
    const text = `${JSON.stringify({ kid: 'clé "1" }', ...jwk }, null, 2)}\n`;
    // In these two forms nothing says how its letters are encoded.
    const isGarbled = /no mark|read as UTF-8/.test(form);
    expectKey(importKey(TEXT_FORMS[form](text)), isGarbled ? pair : { ...pair, kid: 'clé "1" }' });
  });

  test('reads after ready()', async () => {
    expect(await ready()).toBeUndefined();
    expectKey(importKey(files.sec1), pair);
  });

  test('leaves its input alone', () => {
    const der = derOf(files.pkcs8);
    importKey(der).secretKey.fill(0);
    expect(der).toEqual(derOf(files.pkcs8));
  });

  describe('OpenSSL', () => {
    test.each([
      ['ec -no_public', 'sec1'],
      ['ec -conv_form compressed', 'sec1'],
      ['ec -conv_form hybrid', 'sec1'],
      ['ec -pubout -conv_form compressed', 'spki'],
      ['ec -pubout -conv_form hybrid', 'spki'],
      ['ec -pubout -param_enc explicit', 'spki'],
      ['ec -param_out -param_enc explicit', 'parameters'],
      ['pkey -ec_param_enc explicit', 'pkcs8'],
      ['pkey -text', 'pkcs8'],
    ])('%s', (command, type) => {
      const file = openssl(command, files.sec1) + (type === 'parameters' ? files.sec1 : '');
      expectKey(importKey(file), expected(type));
    });

    test.each(['x509 -text', 'x509 -trustout -addtrust serverAuth'])('%s', (command) => {
      expectKey(importKey(openssl(command, files.certificate)), expected('certificate'));
    });

    test('a version 1 certificate, and a key beside its request', () => {
      inFolder({ key: files.sec1 }, (folder) => {
        const request = openssl('req -new -key key -subj /CN=leaf', '', folder);
        expectKey(importKey(request + files.sec1), pair);
        const certificate = openssl('x509 -req -key key -outform DER', request, folder);
        expectKey(importKey(certificate), expected('certificate'));
      });
    });

    test('the bags of a PKCS#12 bundle', () => {
      const bundle = inFolder({ both: files.sec1 + files.certificate }, (folder) =>
        openssl('pkcs12 -export -in both -name mine -passout pass:', '', folder),
      );
      expectKey(importKey(openssl('pkcs12 -noenc -passin pass:', bundle)), pair);
    });

    test('a chain gives the key of its leaf, which comes first unless the secret key is there', () => {
      const root = { key: `${openssl('genpkey -algorithm ED25519')}` };
      root.certificate = certify(root.key, 'root');
      const middle = { key: generate('secp192k1') };
      middle.certificate = certify(middle.key, 'middle', root);
      const chain = [certify(files.sec1, 'leaf', middle), middle.certificate, root.certificate];
      expectKey(importKey(chain.join('')), expected('certificate'));
      expectKey(importKey(files.pkcs8 + chain.reverse().join('')), pair);
    });
  });

  test('one key in every form at once', () => {
    expectKey(importKey(Object.values(files).join('') + JSON.stringify(jwk)), pair);
  });

  test("a private key under the other structure's label", () => {
    expectKey(importKey(pemOf('EC PRIVATE KEY', derOf(files.pkcs8))), pair);
    expectKey(importKey(pemOf('PRIVATE KEY', derOf(files.sec1))), pair);
  });

  test('PKCS#8 with attributes, with its public key outside, or with its curve twice', () => {
    const { secretKey, publicKey } = pair;
    const keyUsage = sequence([6, 3, 0x55, 0x1d, 15], element(0x31, [3, 2, 7, 0x80]));
    const attributes = element(0xa0, keyUsage);
    const outside = element(0x81, [0], publicKey);
    expectKey(importKey(pkcs8Of(0, sec1Of({ secretKey }), attributes)), pair);
    expectKey(importKey(pkcs8Of(1, sec1Of({ secretKey }), attributes, outside)), pair);
    expectKey(importKey(pkcs8Of(0, sec1Of({ secretKey, parameters: P256, publicKey }))), pair);
  });

  test('SEC1 that leaves its curve to a parameters block, or to the caller', () => {
    const bare = sec1Of({ secretKey: pair.secretKey });
    expectKey(importKey(pemOf('EC PARAMETERS', P256) + pemOf('EC PRIVATE KEY', bare)), pair);
    expectKey(importKeyFor(curve, bare), pair);
  });

  test('explicit parameters with no seed and no cofactor', () => {
    const { p, a, b, gx, gy, n } = curve.params;
    const [octets, primeField] = [(x) => toBytes(x, 32), [0x2a, 0x86, 0x48, 0xce, 0x3d, 1, 1]];
    const parameters = sequence(
      integer(1n),
      sequence(element(6, primeField), integer(p)),
      sequence(element(4, octets(a)), element(4, octets(b))),
      element(4, [4], octets(gx), octets(gy)),
      integer(n),
    );
    expectKey(importKey(concat(parameters, sec1Of(pair))), pair);
  });

  test('SPKI for ECDH alone', () => {
    const algorithm = sequence([6, 5, 0x2b, 0x81, 4, 1, 12], P256);
    expectKey(importKey(sequence(algorithm, bitString(pair.publicKey))), expected('spki'));
  });

  test('a JWK in a set, padded, with other members, or without its public part', () => {
    const padded = (field) => Buffer.from(field, 'base64url').toString('base64');
    const { kty, crv, x, y, d } = jwk;
    for (const form of [
      { keys: [jwk] },
      { kty, crv, x: padded(x), y: padded(y), d: padded(d) },
      { ...jwk, alg: 'ECDH-ES', use: 'sig', key_ops: ['sign'], ext: true },
      { kty, crv, d },
    ]) {
      expectKey(importKey(form), pair);
      expectKey(importKeyFor(curve, JSON.stringify(form)), pair);
    }
    expectKey(importKey({ kty, crv, x, y, d: null }), expected('spki'));
  });
});
