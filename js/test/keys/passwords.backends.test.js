// Keys under a password, as OpenSSL writes them, and the limits on stretching.
import crypto from 'node:crypto';
import { exportKey, importKey, importKeyFor, importKeySet } from 'curvecraft/keys';
import { describe, expect, test } from 'vitest';
import { concat, flipBit, fromHex } from '../support/bytes.js';
import { element, integer, parse } from '../support/der.js';
import { expectError } from '../support/errors.js';
import { signers } from '../support/fixtures.js';
import {
  certify,
  derOf,
  describeKeys,
  expectKey,
  generate,
  inFolder,
  openssl,
  sequence,
} from './files.js';

const oid = (hex) => element(6, fromHex(hex));
const [PBES2, PBMAC1, PBKDF2] = ['0d', '0e', '0c'].map((last) => oid(`2a864886f70d0105${last}`));
const [SCRYPT, AES_256] = ['2b06010401da47040b', '60864801650304012a'].map(oid);
const HMAC_SHA256 = sequence(oid('2a864886f70d0209'), [5, 0]);

describeKeys(['p256'], (subject) => {
  const { curve } = subject;
  const pair = { curve, ...signers(subject, 1)[0] };
  const { secretKey, publicKey } = pair;
  const [pem, password] = [exportKey(pair), 'pässword鍵'];
  const expectPair = (key) => expectKey(key, { curve, secretKey, publicKey });
  const encrypt = (how) => `${openssl(`${how} -passout pass:${password}`, pem)}`;
  const reasonOf = (file, options, code) =>
    expectError(() => importKey(file, options), code).reason;

  /** The key under AES-256 and `key`, in a file that says to derive that by `derivation`. */
  function sealed(derivation, key = Buffer.alloc(32)) {
    const cipher = crypto.createCipheriv('aes-256-cbc', key, Buffer.alloc(16));
    const scheme = sequence(derivation, sequence(AES_256, element(4, Buffer.alloc(16))));
    return sequence(sequence(PBES2, scheme), element(4, cipher.update(derOf(pem)), cipher.final()));
  }
  const derivation = (kind, salt, ...rest) =>
    sequence(
      kind,
      sequence(element(4, salt), ...rest.map((n) => (n.length ? n : integer(BigInt(n))))),
    );

  function expectOpens(file) {
    expectPair(importKey(file, { password }));
    expectPair(importKeyFor(curve, file, { password: Buffer.from(password) }));
    expect(reasonOf(file, {}, 'UNSUPPORTED')).toBe('password-required');
    const wrong = expectError(() => importKey(file, { password: 'other' }), 'DECRYPTION_FAILED');
    expect(wrong.message).not.toMatch(/other/);
  }

  test.each([
    'pkcs8 -topk8',
    'pkcs8 -topk8 -scrypt',
    'pkcs8 -topk8 -v1 PBE-SHA1-3DES',
    'pkcs8 -topk8 -v2 des3 -v2prf hmacWithSHA1',
    'pkcs8 -topk8 -v2 aes-128-cbc -v2prf hmacWithSHA512',
    'pkcs8 -topk8 -v2 aes-128-cbc -v2prf hmacWithSHA512-224',
    'pkcs8 -topk8 -v2 aes-128-cbc -v2prf hmacWithSHA512-256',
    'pkcs8 -topk8 -v2 aes-192-cbc -v2prf hmacWithSHA224',
    'pkcs8 -topk8 -v2 sm4-cbc -v2prf hmacWithSHA384',
    'ec -aes256',
    'ec -aes128',
    'ec -des3',
  ])('opens the output of openssl %s', (how) => {
    const file = encrypt(how);
    expectOpens(file);
    for (const lineBreak of ['\r\n', '\\n', ' ']) {
      expectPair(importKey(file.replaceAll('\n', lineBreak), { password }));
    }
  });

  test.each(['2a811ccf5501831102', '2a811ccf550183110301'])(
    'opens HMAC-SM3 by the OID %s',
    (id) => {
      const key = crypto.pbkdf2Sync(password, 'salt', 3, 32, 'sm3');
      expectOpens(
        sealed(derivation(PBKDF2, Buffer.from('salt'), 3, sequence(oid(id), [5, 0])), key),
      );
    },
  );

  test('names a cipher that it lacks', () => {
    const file = encrypt('pkcs8 -topk8 -v2 camellia-128-cbc');
    expectError(() => importKey(file, { password }), 'UNSUPPORTED', /openssl pkcs8/);
  });

  test('a wrong password is always said to be, even where the padding happens to fit', () => {
    const file = encrypt('ec -aes128');
    for (let i = 0; i < 1500; i++) {
      expectError(() => importKey(file, { password: `${i}` }), 'DECRYPTION_FAILED');
    }
  });

  test('writes what OpenSSL reads, with a new salt each time', () => {
    const [first, second] = ['pem', 'der'].map((format) => exportKey(pair, { password, format }));
    expect(`${openssl(`pkey -passin pass:${password}`, first)}`).toBe(pem);
    expect(`${openssl('asn1parse', first)}`).toMatch(
      /PBKDF2.*:0927C0.*hmacWithSHA256.*aes-256-cbc/s,
    );
    expect(second.slice(0, 70)).not.toEqual(new Uint8Array(derOf(first)).slice(0, 70));
    for (const options of [
      { type: 'sec1' },
      { type: 'spki' },
      { format: 'jwk' },
      { format: 'cose' },
    ]) {
      expectError(() => exportKey(pair, { password, ...options }), 'INVALID_ARGUMENT', /pkcs8/);
    }
  });

  test('writes nothing under a password that is unset or empty', () => {
    for (const unset of [undefined, null, '', new Uint8Array()]) {
      for (const format of ['pem', 'der', 'jwk']) {
        expectError(
          () => exportKey(pair, { password: unset, format }),
          'INVALID_ARGUMENT',
          /password/,
        );
      }
    }
  });

  test('refuses too much stretching', () => {
    for (const [kind, ...cost] of [
      [PBKDF2, [1], 10_000_001],
      [PBKDF2, [1], 2n ** 64n + 1n],
      [PBKDF2, new Uint8Array(1025), 1],
      [SCRYPT, [1], 2 ** 21, 8, 1],
      [SCRYPT, [1], 2 ** 14, 8, 65],
      [SCRYPT, [1], 2, 1, 4097],
      [SCRYPT, [1], 2n ** 63n, 2n ** 63n, 2n ** 63n],
      [SCRYPT, new Uint8Array(60_000), 2, 1, 4096],
    ]) {
      const file = sealed(derivation(kind, ...cost));
      expect(reasonOf(file, { password }, 'LIMIT_EXCEEDED')).toBe('too-much-stretching');
    }
    expectError(() => importKey(encrypt('ec -aes128').repeat(3), { password }), 'LIMIT_EXCEEDED');
    const many = encrypt('pkcs8 -topk8 -iter 1').repeat(2001);
    expect(expectError(() => importKeySet(many, { password }), 'LIMIT_EXCEEDED').index).toBe(2000);
    for (const bad of [
      derivation(PBKDF2, [1], element(2, [0])),
      derivation(SCRYPT, [1], 3, 1, 1),
    ]) {
      expectError(() => importKey(sealed(bad), { password }), 'INVALID_KEY_FILE');
    }
  });

  test('gives scrypt no more memory than maxMemory', () => {
    const large = sealed(derivation(SCRYPT, [1], 2 ** 18, 8, 1));
    expect(reasonOf(large, { password }, 'LIMIT_EXCEEDED')).toBe('max-memory');
    const salt = new Uint8Array(1024);
    const file = sealed(
      derivation(SCRYPT, salt, 1024, 8, 1),
      crypto.scryptSync(password, salt, 32, { N: 1024 }),
    );
    expectPair(importKey(file, { password, maxMemory: 2 ** 20 }));
    expect(reasonOf(file, { password, maxMemory: 2 ** 20 - 1 }, 'LIMIT_EXCEEDED')).toBe(
      'max-memory',
    );
    for (const maxMemory of [0, -1, 1.5, Number.NaN, '1', null, 2 ** 30 + 1]) {
      expectError(() => importKey(file, { password, maxMemory }), 'INVALID_ARGUMENT', /maxMemory/);
    }
  });

  describe('PKCS#12', () => {
    const issuer = { key: generate('secp384r1') };
    issuer.certificate = certify(issuer.key, 'root');
    const all = pem + certify(pem, 'leaf', issuer) + issuer.certificate;
    const bundle = (flags, phrase = password) =>
      inFolder({ all }, (folder) =>
        openssl(`pkcs12 -export -in all -passout pass:${phrase} ${flags}`.trim(), '', folder),
      );

    test.each([
      '',
      '-legacy',
      '-legacy -keypbe PBE-SHA1-2DES -certpbe PBE-SHA1-RC2-128',
      '-keypbe PBE-SHA1-3DES -certpbe PBE-SHA1-3DES -macalg sha1 -LMK -CSP Microsoft -keyex',
      '-macalg sha512 -nomaciter -name mine',
      '-macalg sm3 -keypbe sm4-cbc',
      '-keypbe NONE -certpbe NONE',
      '-nomac',
      '-nocerts',
    ])('opens the output of openssl pkcs12 -export %s', (flags) => {
      expectOpens(bundle(flags));
      expectPair(importKey(bundle(flags).toString('base64'), { password }));
      expectPair(importKey(bundle(flags, '')));
    });

    test('gives its certificates', () => {
      expectKey(importKey(bundle('-nokeys'), { password }), { curve, publicKey });
      const keys = importKeySet(bundle(''), { password, curves: [curve] });
      expect(keys.map((key) => key.secretKey)).toEqual([undefined, secretKey]);
    });

    test('checks a MAC by RFC 9579', () => {
      const [[, [type, contents]]] = parse(new Uint8Array(bundle('-nomac')));
      const key = crypto.pbkdf2Sync(password, 'salt', 5, 32, 'sha256');
      const tag = crypto.createHmac('sha256', key).update(parse(contents)[0]).digest();
      const pbkdf2 = derivation(PBKDF2, Buffer.from('salt'), 5, 32, HMAC_SHA256);
      const fileOf = (mac) =>
        sequence(
          [2, 1, 3],
          sequence(element(6, type), element(0xa0, contents)),
          sequence(
            sequence(sequence(PBMAC1, sequence(pbkdf2, HMAC_SHA256)), element(4, mac)),
            [4, 0],
          ),
        );
      expectOpens(fileOf(tag));
      expectError(() => importKey(fileOf(flipBit(tag, 0)), { password }), 'DECRYPTION_FAILED');
    });

    test('may leave its length open, but is refused if it is changed or cut off', () => {
      const file = bundle('-keypbe NONE -certpbe NONE');
      const changed = flipBit(file, 8 * file.indexOf('leaf'));
      expectError(() => importKey(changed, { password }), 'DECRYPTION_FAILED');
      expectError(
        () => importKey(file.subarray(0, -1), { password }),
        'INVALID_KEY_FILE',
        /cut off/,
      );
      expectPair(importKey(concat([0x30, 0x80], file.subarray(4), [0, 0, 13, 10]), { password }));
      const nested = concat([0x30, 0x80, 2, 1, 3], Buffer.alloc(100_000, '3080', 'hex'));
      expectError(() => importKey(nested), 'INVALID_KEY_FILE');
    });

    test('is stretched little for a caller who gives no password', () => {
      const file = bundle('-nocerts -iter 60000', '');
      expect(reasonOf(file, {}, 'UNSUPPORTED')).toBe('password-required');
      expectPair(importKey(file, { password: '' }));
    });
  });
});
