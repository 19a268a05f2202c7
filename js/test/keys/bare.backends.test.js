// Bare keys in text, and Multikeys: what could be read as another key is refused.
import crypto from 'node:crypto';
import { toBase58 } from '@exodus/bytes/base58.js';
import { ed25519, x25519 } from 'curvecraft';
import { importKey, importKeyFor, importKeySet } from 'curvecraft/keys';
import { describe, expect, test } from 'vitest';
import { concat, fromHex, toHex } from '../support/bytes.js';
import { exported, isBuilt } from '../support/curves.js';
import { element } from '../support/der.js';
import { expectError } from '../support/errors.js';
import { signers } from '../support/fixtures.js';
import { bitString, describeKeys, expectKey, expectRefusal, sequence } from './files.js';

const built = (names) => names.filter((name) => isBuilt(name) && isBuilt('keys'));
const spell = (bytes, encoding) =>
  encoding === 'base58' ? toBase58(bytes) : Buffer.from(bytes).toString(encoding);
const seed = (i) => new Uint8Array(crypto.createHash('sha256').update(`${i}`).digest());

describeKeys(
  () => true,
  (subject) => {
    const { curve } = subject;
    const [{ secretKey, publicKey }] = signers(subject, 1);
    const read = (file, encoding) => importKeyFor(curve, file, { raw: 'secret', encoding });

    test('a secret that was cut off is refused, wherever it was cut', () => {
      const texts = ['hex', 'base64url'].map((encoding) => spell(secretKey, encoding));
      for (const whole of [secretKey, ...texts]) {
        for (let length = 0; length < whole.length; length++) {
          expectError(() => read(whole.slice(0, length)), 'INVALID_KEY_FILE');
        }
      }
      expectError(() => read(`00${texts[0].slice(0, -1)}`), 'INVALID_KEY_FILE', /odd number/);
    });

    test('encoding names how text spells it, in a string or in the bytes of a file', () => {
      for (const encoding of ['hex', 'base64', 'base58']) {
        const text = `${spell(secretKey, encoding)}\r\n`;
        for (const file of [text, Buffer.from(`\ufeff${text}`, 'utf16le')]) {
          expectKey(read(file, encoding), { curve, secretKey, publicKey });
        }
      }
      expectError(() => read('0OIl', 'base58'), 'INVALID_KEY_FILE', /encoding/);
      expectError(() => read('z'.repeat(1 << 20), 'base58'), 'INVALID_KEY_FILE');
      expectError(() => read('00', 'base32'), 'INVALID_ARGUMENT', /base58/);
      expectError(() => importKeyFor(curve, '00', { encoding: 'hex' }), 'INVALID_ARGUMENT', /raw/);
    });
  },
);

test.each(built(['p256', 'secp256k1', 'ed25519']))('base58 is never base64 on %s', (name) => {
  const curve = exported(name);
  for (let i = 0; i < 300; i++) {
    const halves = {
      secret: seed(i),
      ...(curve === ed25519 && { public: curve.getPublicKey(seed(i)) }),
    };
    for (const [raw, bytes] of Object.entries(halves)) {
      for (const text of [spell(bytes, 'base58'), spell(bytes, 'base64url')]) {
        const error = expectError(() => importKeyFor(curve, text, { raw }), 'INVALID_KEY_FILE');
        if (text.length > 42) expect(error.reason).toBe('ambiguous-encoding');
      }
      expect(importKeyFor(curve, spell(bytes, 'base64'), { raw })[`${raw}Key`]).toEqual(bytes);
    }
  }
});

describe.runIf(['keys', 'ed25519', 'x25519'].every(isBuilt))('25519 from elsewhere:', () => {
  const secretKey = seed(0);
  const pairOf = (curve) => ({ curve, secretKey, publicKey: curve.getPublicKey(secretKey) });
  const pkcs8 = (version, algorithm, inner, ...more) =>
    sequence([2, 1, version], sequence([6, 3, 0x2b, 0x65], algorithm), element(4, inner), ...more);

  test("a Solana wallet's export, whose halves must match", () => {
    const read = (second) =>
      importKeyFor(ed25519, toBase58(concat(secretKey, second)), {
        raw: 'secret',
        encoding: 'base58',
      });
    expectKey(read(pairOf(ed25519).publicKey), pairOf(ed25519));
    expectError(() => read(ed25519.getPublicKey(seed(1))), 'INVALID_KEY_FILE', /not match/);
  });

  test("Signal's public key", () => {
    const { publicKey } = pairOf(x25519);
    const read = (curve, prefix) =>
      importKeyFor(curve, concat([prefix], publicKey), { raw: 'public' });
    expectKey(read(x25519, 5), { curve: x25519, publicKey });
    expectError(() => read(x25519, 6), 'INVALID_KEY_FILE');
    expectError(() => read(ed25519, 5), 'INVALID_KEY_FILE');
  });

  test("ring's PKCS#8, whose public key is checked", () => {
    const file = (key) => pkcs8(1, [112], element(4, secretKey), element(0xa1, bitString(key)));
    expectKey(importKey(file(pairOf(ed25519).publicKey)), pairOf(ed25519));
    expectRefusal(file(ed25519.getPublicKey(seed(1))), 'INVALID_KEY_FILE', /not match/);
  });

  test("Java 11's PKCS#8, which a short key in the usual form is not", () => {
    for (const algorithm of [[110, 5, 0], [110]]) {
      expectKey(importKey(pkcs8(0, algorithm, secretKey)), pairOf(x25519));
    }
    expectRefusal(pkcs8(0, [110], element(4, secretKey.subarray(2))), 'INVALID_SECRET_KEY', /30/);
  });
});

/** The varints of the multicodec table, for a public key and a secret one. */
const CODECS = {
  ed25519: ['ed01', '8026'],
  x25519: ['ec01', '8226'],
  ed448: ['8324', '9126'],
  x448: ['8424', '9226'],
  secp256k1: ['e701', '8126'],
  p256: ['8024', '8626'],
  p384: ['8124', '8726'],
  p521: ['8224', '8826'],
  sm2: ['8624', '9026'],
};

test.each(built(Object.keys(CODECS)))('Multikey and did:key on %s', (name) => {
  const curve = exported(name);
  const { secretKey, publicKey } = curve.keygen();
  const short = curve.convertPublicKey?.(publicKey, { compressed: true }) ?? publicKey;
  const [open, secret] = [short, secretKey].map(
    (key, i) => `z${toBase58(concat(fromHex(CODECS[name][i]), key))}`,
  );
  const method = { type: 'Multikey', publicKeyMultibase: open };
  for (const file of [
    open,
    `did:key:${open}\r\n`,
    `did:key:${open}#${open}`,
    `DID="${open}"`,
    method,
  ]) {
    expectKey(importKey(file), { curve, publicKey });
  }
  for (const file of [secret, { ...method, secretKeyMultibase: secret }]) {
    expectKey(importKey(file), { curve, secretKey, publicKey });
  }
  const both = importKeySet(`did:key:${open}\n${secret}\n`);
  expect(both.map((key) => key.secretKey && toHex(key.secretKey))).toEqual([
    undefined,
    toHex(secretKey),
  ]);
  for (let length = 1; length < open.length; length++) {
    expectRefusal(`did:key:${open.slice(0, length)}`, 'INVALID_KEY_FILE');
  }
  const another = `z${toBase58(concat(fromHex(CODECS[name][1]), curve.keygen().secretKey))}`;
  expectRefusal({ ...method, secretKeyMultibase: another }, 'INVALID_KEY_FILE', /not match/);
});
