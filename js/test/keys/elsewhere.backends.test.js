// Keys as devices, clouds and other languages give them, and as they want them.
import { exportKey, importKey, importKeyFor } from 'curvecraft/keys';
import { describe, expect, inject, test } from 'vitest';
import { nodeKeyPair } from '../../../scripts/support/node-key-pair.js';
import { concat, fromHex, toHex } from '../support/bytes.js';
import { exported, isBuilt } from '../support/curves.js';
import { element, parse } from '../support/der.js';
import { expectError } from '../support/errors.js';
import { signers } from '../support/fixtures.js';
import { bitString, describeKeys, expectKey, expectRefusal, openssl, sequence } from './files.js';

const base64 = (bytes, alphabet = 'base64') => Buffer.from(bytes).toString(alphabet);
const reported = inject('faults')?.keys ?? [];

describe.runIf(isBuilt('keys'))('reported:', () => {
  test.runIf(reported.length > 0)('the reports are at hand', () => {
    expect(reported.every(({ publicKey, error }) => publicKey ?? error)).toBe(true);
  });

  test.each(reported.filter(({ curve }) => isBuilt(curve)))('$what', (report) => {
    const { text, hex, options, secretKey, publicKey, error } = report;
    const file = text ?? fromHex(hex);
    const calls = [() => importKeyFor(exported(report.curve), file, options)];
    if (!options?.raw) calls.push(() => importKey(file, options));
    for (const call of calls) {
      if (error) expectError(call, error);
      else {
        const key = call();
        const found = [key.secretKey && toHex(key.secretKey), toHex(key.publicKey)];
        expect(found).toEqual([secretKey, publicKey]);
      }
    }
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
        const encoding = /^B[\w+/-]{42,43}$/.test(form) ? 'base64' : undefined;
        expectKey(importKeyFor(curve, form, { raw: 'public', encoding }), half);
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
        const encoding =
          /^[\w+/-]{43,44}$/.test(form) && /[^\da-f]/.test(form) ? 'base64' : undefined;
        expectKey(importKeyFor(curve, form, { raw: 'secret', encoding }), pair);
      }
      const read = (file) => importKeyFor(curve, file, { raw: 'secret' }).secretKey;
      const short = new Uint8Array(orderBytes).fill(7, 2);
      expect(read(concat(curve.getPublicKey(short), short.subarray(2)))).toEqual(short);
      expectError(() => read(short.subarray(1)), 'INVALID_KEY_FILE', /zeros on the left/);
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
        expectKey(importKey(file), { ...half, hash: 'sha256' });
      }
      const named = { alg: [3, 0x38, 35], kid: [2, 0x61, 0x6b], d: [0x23, 0x58, 32, ...secretKey] };
      expectKey(importKey(changed(named)), { ...pair, kid: 'k', hash: 'sha512' });
      expectKey(importKey(changed({ alg: [3, 0x38, 24], kid: [2, 0x41, 0x6b] })), half);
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

describe.each(
  ['ed25519', 'x25519', 'ed448', 'x448'].filter((name) => isBuilt(name) && isBuilt('keys')),
)('%s', (name) => {
  const curve = exported(name);
  const theirs = nodeKeyPair(name);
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
        expectKey(importKey(file), ours);
        expect(exportKey(ours, { format })).toEqual(format === 'der' ? new Uint8Array(file) : file);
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

  test('is refused where it is short or of the other scheme', () => {
    expectError(
      () => importKeyFor(curve, secretKey.subarray(1), { raw: 'secret' }),
      'INVALID_KEY_FILE',
    );
    expectError(
      () => importKeyFor(curve, { ...jwk, d: base64(secretKey.subarray(1)) }),
      'INVALID_SECRET_KEY',
    );
    const other = nodeKeyPair(name.replace(/\D+/, curve.sign ? 'x' : 'ed'));
    expectError(
      () => importKeyFor(curve, other.privateKey.export({ format: 'jwk' })),
      'UNKNOWN_CURVE',
    );
    expectError(
      () => importKeyFor(curve, new Uint8Array(publicKey.length), { raw: 'public' }),
      'INVALID_PUBLIC_KEY',
    );
    expectError(() => exportKey(pair, { type: 'sec1' }), 'UNSUPPORTED');
  });
});
