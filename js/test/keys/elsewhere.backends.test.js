// Keys as devices, clouds and other languages give them, and as they want them.
import crypto from 'node:crypto';
import { exportKey, importKey, importKeyFor } from 'curvecraft/keys';
import { describe, expect, inject, test } from 'vitest';
import { concat, fromHex, toBytes, toHex } from '../support/bytes.js';
import { exported, isBuilt } from '../support/curves.js';
import { element, parse } from '../support/der.js';
import { expectError } from '../support/errors.js';
import { signers } from '../support/fixtures.js';
import {
  bitString,
  derOf,
  describeKeys,
  expectKey,
  expectRefusal,
  openssl,
  sequence,
} from './files.js';

const base64 = (bytes, alphabet = 'base64') => Buffer.from(bytes).toString(alphabet);
const reported = inject('faults')?.keys ?? [];

describe.runIf(isBuilt('keys') && reported.length > 0)('reported:', () => {
  test.each(reported.filter(({ curve }) => isBuilt(curve)))('$what', (report) => {
    const { text, hex, options, secretKey, publicKey } = report;
    const key = importKeyFor(exported(report.curve), text ?? fromHex(hex), options);
    expect([key.secretKey && toHex(key.secretKey), toHex(key.publicKey)]).toEqual([
      secretKey,
      publicKey,
    ]);
  });
});

describeKeys(
  () => true,
  (subject) => {
    const { curve, orderBytes } = subject;
    const [{ secretKey, publicKey }, other] = signers(subject, 2);
    const [pair, half] = [
      { curve, secretKey, publicKey },
      { curve, publicKey },
    ];
    const compressed = curve.convertPublicKey(publicKey, { compressed: true });
    const length = curve.lengths.sharedSecret;
    const blob = (magic, ...rest) => concat(Buffer.from(magic), [length, 0, 0, 0], ...rest);
    const padded = concat(new Uint8Array(Math.max(0, length - orderBytes)), secretKey);
    const inEachSpelling = (bytes) => [
      bytes,
      toHex(bytes),
      `0x${toHex(bytes).toUpperCase()}\r\n`,
      base64(bytes),
      base64(bytes, 'base64url'),
    ];

    test('bare public keys, which without raw are named as such', () => {
      const xy = publicKey.subarray(1);
      const forms = [
        publicKey,
        compressed,
        xy,
        element(4, publicKey),
        element(4, compressed),
        blob('ECDP', xy),
      ];
      for (const form of forms.flatMap(inEachSpelling)) {
        expectKey(importKeyFor(curve, form, { raw: 'public' }), half);
        expectError(() => importKeyFor(curve, form), 'INVALID_KEY_FILE', /bare key.*raw: 'public'/);
      }
      const read = (bytes) => () => importKeyFor(curve, bytes, { raw: 'public' });
      expectError(read(compressed.subarray(1)), 'INVALID_KEY_FILE', /two ways/);
      expectError(read(xy.subarray(1)), 'INVALID_KEY_FILE', /two ways/);
      expectError(read(concat(xy.subarray(0, -1), [xy.at(-1) ^ 1])), 'INVALID_PUBLIC_KEY');
      expectError(read(Buffer.from(toHex(publicKey))), 'INVALID_KEY_FILE');
    });

    test('bare secret keys', () => {
      const forms = [secretKey, padded, concat([0], secretKey), concat(publicKey, secretKey)];
      if (length >= orderBytes) forms.push(blob('ECKV', publicKey.subarray(1), padded));
      for (const form of forms.flatMap(inEachSpelling)) {
        expectKey(importKeyFor(curve, form, { raw: 'secret' }), pair);
      }
      const read = (file) => importKeyFor(curve, file, { raw: 'secret' }).secretKey;
      const short = new Uint8Array(orderBytes).fill(7, 2);
      expect([read(short.subarray(2)), read(toHex(short).slice(5))]).toEqual([short, short]);
      expectError(() => read(short.subarray(3)), 'INVALID_KEY_FILE');
      expectError(() => read(publicKey), 'INVALID_KEY_FILE', /raw: 'public'/);
      expectError(
        () => read(concat(other.publicKey, secretKey)),
        'INVALID_KEY_FILE',
        /does not match/,
      );
      expectError(() => read(new Uint8Array(orderBytes)), 'INVALID_SECRET_KEY');
      expectError(() => importKeyFor(curve, secretKey), 'INVALID_KEY_FILE', /raw: 'secret'/);
    });

    test("Hedera's DER, and DER as hexadecimal", () => {
      const [[[, oid]]] = parse(exportKey(half, { format: 'der' }));
      const algorithm = sequence(element(6, oid));
      expectKey(
        importKeyFor(curve, sequence([2, 1, 0], algorithm, element(4, element(4, secretKey)))),
        pair,
      );
      expectKey(importKeyFor(curve, toHex(sequence(algorithm, bitString(compressed)))), half);
      const hex = toHex(exportKey(pair, { format: 'der' }));
      for (const text of [
        `0x${hex}`,
        hex.replace(/../g, '$&:').slice(0, -1),
        hex.replace(/.{60}/g, '$&\r\n'),
      ]) {
        expectKey(importKey(Buffer.from(`\ufeff${text}`, 'utf16le')), pair);
      }
    });

    test('explicit parameters are written as OpenSSL writes them', () => {
      const ours = exportKey(pair, { type: 'sec1', format: 'der', parameters: 'explicit' });
      const theirs = openssl('ec -param_enc explicit -outform DER', exportKey(pair));
      // OpenSSL leaves out the seed of B-163, but knows the curve with it too.
      if (pair.curve.name !== 'b163') expect(toHex(ours)).toBe(toHex(theirs));
      const named = openssl('ec -inform DER -param_enc named_curve -outform DER', ours);
      expectKey(importKey(named), pair);
      expectKey(importKey(exportKey(half, { parameters: 'explicit' })), half);
    });
  },
);

describeKeys(['p256'], (subject) => {
  const { curve } = subject;
  const [{ secretKey, publicKey }] = signers(subject, 1);
  const [pair, half] = [
    { curve, secretKey, publicKey },
    { curve, publicKey },
  ];
  const [x, y] = [publicKey.subarray(1, 33), publicKey.subarray(33)];
  const pem = exportKey(pair);

  describe('COSE', () => {
    const entries = {
      kty: [1, 2],
      alg: [3, 0x26],
      crv: [0x20, 1],
      x: [0x21, 0x58, 32, ...x],
      y: [0x22, 0x58, 32, ...y],
    };
    const map = (list) => concat([0xa0 + list.length], ...list);
    const changed = (more) => map(Object.values({ ...entries, ...more }));
    const usual = changed({});

    test('is written in canonical order, without the secret', () => {
      expect(exportKey(pair, { format: 'cose' })).toEqual(usual);
    });

    test('is read in any order, spelling and company', () => {
      const extensions = [0xa1, 0x61, 0x65, 1];
      for (const file of [
        map(Object.values(entries).reverse()),
        concat([0xbf], ...Object.values(entries), [0xff]),
        changed({ y: [0x22, 0xf4 + (y[31] & 1)], ops: [4, 0x81, 2], kid: [0x61, 0x6b, 0x40] }),
        changed({ x: [0x21, 0x58, 33, 0, ...x] }),
        concat(usual, extensions),
        toHex(usual),
        base64(usual, 'base64url'),
      ]) {
        expectKey(importKey(file), half);
      }
      expectKey(importKey(changed({ d: [0x23, 0x58, 32, ...secretKey] })), pair);
    });

    test('is refused if it is damaged or of another kind', () => {
      for (let end = 1; end < usual.length; end++)
        expectRefusal(usual.subarray(0, end), 'INVALID_KEY_FILE');
      expectRefusal(changed({ again: entries.x }), 'INVALID_KEY_FILE', /once/);
      expectRefusal(changed({ kty: [1, 3] }), 'UNSUPPORTED', /RSA/);
      expectRefusal(changed({ crv: [0x20, 23] }), 'UNKNOWN_CURVE', /23/);
      expectRefusal(
        concat(usual, exportKey({ curve, ...curve.keygen() }, { format: 'cose' })),
        'INVALID_KEY_FILE',
        /two different/,
      );
    });
  });

  test("Azure's spellings, its bundle and its library's bytes", () => {
    const jwk = { ...exportKey(half, { format: 'jwk' }), kty: 'EC-HSM' };
    for (const file of [jwk, JSON.stringify({ key: jwk, attributes: {} }), { ...jwk, x, y }]) {
      expectKey(importKey(file), half);
    }
    expectRefusal({ kty: 'RSA-HSM' }, 'UNSUPPORTED', /RSA/);
  });

  test('a CNG blob of another curve is refused', () => {
    const read = (magic) =>
      importKeyFor(curve, concat(Buffer.from(magic), [32, 0, 0, 0], x, y), { raw: 'public' });
    for (const magic of ['ECS1', 'ECK1']) expectKey(read(magic), half);
    expectError(() => read('ECS3'), 'UNKNOWN_CURVE', /p384/);
  });

  describe('a password', () => {
    const password = 'pässword';
    const encrypt = (how) => `${openssl(`${how} -passout pass:${password}`, pem)}`;

    test.each([
      'pkcs8 -topk8',
      'pkcs8 -topk8 -scrypt',
      'pkcs8 -topk8 -v2 des3 -v2prf hmacWithSHA1',
      'pkcs8 -topk8 -v2 aes-128-cbc -v2prf hmacWithSHA512',
      'pkcs8 -topk8 -v2 aes-192-cbc -v2prf hmacWithSHA224',
      'pkcs8 -topk8 -v2 sm4-cbc -v2prf hmacWithSHA384',
      'ec -aes256',
      'ec -aes128',
      'ec -des3',
    ])('opens the output of openssl %s', (how) => {
      const file = encrypt(how);
      for (const text of [
        file,
        file.replaceAll('\n', '\r\n'),
        file.replaceAll('\n', '\\n'),
        file.replaceAll('\n', ' '),
      ]) {
        expectKey(importKey(text, { password }), pair);
      }
      expectKey(importKeyFor(curve, file, { password: Buffer.from(password) }), pair);
      expectRefusal(file, 'UNSUPPORTED', /option password/);
      expect(
        expectError(() => importKey(file, { password: 'other' }), 'DECRYPTION_FAILED').message,
      ).not.toMatch(/other/);
    });

    test('that is wrong is always said to be, even where the padding happens to fit', () => {
      const file = encrypt('ec -aes128');
      for (let i = 0; i < 1500; i++)
        expectError(() => importKey(file, { password: `${i}` }), 'DECRYPTION_FAILED');
    });

    test('is written as OpenSSL reads it, with a new salt each time', () => {
      const [first, second] = [
        exportKey(pair, { password }),
        exportKey(pair, { password, format: 'der' }),
      ];
      expect(`${openssl(`pkey -passin pass:${password}`, first)}`).toBe(pem);
      expect(`${openssl('asn1parse', first)}`).toMatch(
        /PBKDF2.*:0927C0.*hmacWithSHA256.*aes-256-cbc/s,
      );
      expect(toHex(second).slice(0, 140)).not.toBe(toHex(derOf(first)).slice(0, 140));
      for (const options of [
        { type: 'sec1' },
        { type: 'spki' },
        { format: 'jwk' },
        { format: 'cose' },
      ]) {
        expectError(() => exportKey(pair, { password, ...options }), 'INVALID_ARGUMENT', /pkcs8/);
      }
    });

    test('is not stretched without limit', () => {
      const [[[pbes2, [, [aes, vector]]], ciphertext]] = parse(
        new Uint8Array(derOf(encrypt('pkcs8 -topk8'))),
      );
      const fileOf = (oid, ...numbers) => {
        const parameters = sequence(
          element(4, [1]),
          ...numbers.map((n) => element(2, toBytes(n, 10))),
        );
        const scheme = sequence(
          sequence(element(6, fromHex(oid)), parameters),
          sequence(element(6, aes), element(4, vector)),
        );
        return sequence(sequence(element(6, pbes2), scheme), element(4, ciphertext));
      };
      const [pbkdf2, scrypt] = ['2a864886f70d01050c', '2b06010401da47040b'];
      for (const file of [
        fileOf(pbkdf2, 10_000_001n),
        fileOf(pbkdf2, 2n ** 64n + 1n),
        fileOf(scrypt, 2n ** 21n, 8n, 1n),
        fileOf(scrypt, 2n ** 14n, 8n, 65n),
        fileOf(scrypt, 2n, 1n, 2n ** 20n),
        encrypt('ec -aes128').repeat(3),
      ]) {
        expectError(() => importKey(file, { password }), 'LIMIT_EXCEEDED', /stretching/);
      }
      for (const file of [fileOf(pbkdf2, 0n), fileOf(scrypt, 3n, 1n, 1n)]) {
        expectError(() => importKey(file, { password }), 'INVALID_KEY_FILE');
      }
      expectError(
        () => importKey(encrypt('pkcs8 -topk8 -v1 PBE-SHA1-3DES'), { password }),
        'UNSUPPORTED',
        /openssl pkcs8/,
      );
    });
  });
});

describeKeys(['wtls5'], ({ curve }) => {
  test('another OID of the curve can be chosen, and no other', () => {
    const key = { curve, publicKey: curve.keygen().publicKey };
    const file = exportKey(key, { oid: '1.2.840.10045.3.0.1' });
    expect(`${openssl('asn1parse', file)}`).toMatch('c2pnb163v1');
    expectKey(importKey(file), key);
    expectError(() => exportKey(key, { oid: '1.3.132.0.1' }), 'INVALID_ARGUMENT', /1\.2\.840/);
    for (const format of ['cose', 'openssh'])
      expectError(() => exportKey(key, { format }), 'UNSUPPORTED');
  });
});

describe.each(['ed25519', 'x25519'].filter((name) => isBuilt(name) && isBuilt('keys')))(
  '%s',
  (name) => {
    const curve = exported(name);
    const theirs = crypto.generateKeyPairSync(name);
    const jwk = theirs.privateKey.export({ format: 'jwk' });
    const [secretKey, publicKey] = [jwk.d, jwk.x].map(
      (text) => new Uint8Array(Buffer.from(text, 'base64url')),
    );
    const [pair, half] = [
      { curve, secretKey, publicKey },
      { curve, publicKey },
    ];

    test('is read and written as node:crypto does', () => {
      for (const [ours, key, type] of [
        [pair, theirs.privateKey, 'pkcs8'],
        [half, theirs.publicKey, 'spki'],
      ]) {
        for (const format of ['pem', 'der', 'jwk']) {
          const file = key.export({ type, format });
          expectKey(importKeyFor(curve, file), ours);
          expect(exportKey(ours, { format })).toEqual(
            format === 'der' ? new Uint8Array(file) : file,
          );
        }
      }
    });

    test('is read from every other form', () => {
      const sealed = theirs.privateKey.export({
        type: 'pkcs8',
        format: 'pem',
        cipher: 'aes-128-cbc',
        passphrase: 'word',
      });
      expectKey(importKeyFor(curve, sealed, { password: 'word' }), pair);
      expectKey(importKeyFor(curve, exportKey(pair, { format: 'cose' })), half);
      expectKey(importKeyFor(curve, element(4, publicKey), { raw: 'public' }), half);
      expectKey(importKeyFor(curve, toHex(secretKey), { raw: 'secret' }), pair);
    });

    test('is refused where it is short, of the other scheme, or unexpected', () => {
      expectError(
        () => importKeyFor(curve, secretKey.subarray(1), { raw: 'secret' }),
        'INVALID_KEY_FILE',
      );
      expectError(
        () => importKeyFor(curve, { ...jwk, d: base64(secretKey.subarray(1)) }),
        'INVALID_SECRET_KEY',
      );
      expectError(
        () => importKeyFor(curve, { ...jwk, crv: name === 'x25519' ? 'Ed25519' : 'X25519' }),
        'UNKNOWN_CURVE',
      );
      expectError(
        () => importKeyFor(curve, new Uint8Array(32), { raw: 'public' }),
        'INVALID_PUBLIC_KEY',
      );
      expectError(() => exportKey(pair, { type: 'sec1' }), 'UNSUPPORTED');
      expectRefusal(jwk, 'UNSUPPORTED', `importKeyFor(${name}`);
    });
  },
);
