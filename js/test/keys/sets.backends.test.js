// Files of several keys, lists of curves, and what a result says beside its key.
import crypto from 'node:crypto';
import { ed25519, p256, schnorr, secp256k1, x25519 } from 'curvecraft';
import { exportKey, importKey, importKeyFor, importKeySet } from 'curvecraft/keys';
import { describe, expect, test } from 'vitest';
import { nodeKeyPair } from '../../../scripts/support/node-key-pair.js';
import { flipBit, toHex } from '../support/bytes.js';
import { isBuilt } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { certify, derOf, expectKey, generate, openssl, pemOf } from './files.js';

const pairOf = (curve) => ({ curve, ...curve.keygen() });
const publicOf = ({ curve, publicKey }) => ({ curve, publicKey });
const jwkOf = (key, more) => ({ ...exportKey(publicOf(key), { format: 'jwk' }), ...more });
const lineOf = (key) => exportKey(key, { format: 'openssh' }).trim();

function expectKeys(found, expected) {
  expect(found).toHaveLength(expected.length);
  for (const [i, key] of expected.entries()) expectKey(found[i], key, `key ${i}`);
}

function expectAt(index, file, code, options) {
  const error = expectError(() => importKeySet(file, options), code);
  expect(error.index).toBe(index);
  return error;
}

describe.runIf(['keys', 'p256', 'ed25519', 'x25519'].every(isBuilt))('several curves:', () => {
  const keys = () => [p256, ed25519, x25519].map(pairOf);
  const rsa = () => nodeKeyPair('rsa', { modulusLength: 1024 });

  test('a list of curves takes each of them, and no other', () => {
    const [ec, ed, x] = keys();
    for (const key of [ec, ed]) expectKey(importKeyFor([p256, ed25519], exportKey(key)), key);
    for (const curves of [[p256, ed25519], p256]) {
      const read = () => importKeyFor(curves, exportKey(x));
      expect(expectError(read, 'UNKNOWN_CURVE', /p256.*x25519/).reason).toBe('other-curve');
    }
    expectKey(importKeyFor([p256], ec.secretKey, { raw: 'secret' }), ec);
    for (const call of [
      () => importKeyFor([], exportKey(ec)),
      () => importKeyFor([p256, 'ed25519'], exportKey(ec)),
      () => importKeyFor(new Array(4e9), exportKey(ec)),
      () => importKeyFor([p256, ed25519], ec.secretKey, { raw: 'secret' }),
      () => importKeySet(exportKey(ec), { curves: [] }),
    ]) {
      expectError(call, 'INVALID_ARGUMENT', /curve/);
    }
  });

  test('a JWKS gives its keys in order, and leaves out the other kinds', () => {
    const [ec, ed, x] = keys();
    const set = {
      keys: [
        { ...rsa().publicKey.export({ format: 'jwk' }), kid: 'rsa' },
        jwkOf(ed, { kid: 'clé \\n 鍵', alg: 'EdDSA' }),
        { kty: 'EC', crv: 'P-257', x: 'AA', y: 'AA' },
        { kty: 'LWE', pub: 'AA' },
        jwkOf(ec, { kid: '', alg: 'ES256' }),
        jwkOf(x, { kid: 7, alg: 'ES256' }),
      ],
    };
    const expected = [
      { ...publicOf(ed), kid: 'clé \\n 鍵' },
      { ...publicOf(ec), kid: '', hash: 'sha256' },
      publicOf(x),
    ];
    const text = JSON.stringify(set, null, 2);
    for (const file of [
      set,
      text,
      JSON.stringify(text),
      Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
      Buffer.from(text).toString('base64'),
    ]) {
      expectKeys(importKeySet(file), expected);
    }
    expectKeys(importKeySet(set, { curves: [x25519, p256] }), expected.slice(1));
    expect(importKeySet({ keys: [] })).toEqual([]);
    expect(importKeySet({ keys: set.keys.slice(0, 1) })).toEqual([]);
  });

  test("the hash is that of the key's alg, and not of its curve", () => {
    const [ec] = keys();
    const hashes = ['ES384', 'ES512', 'ECDH-ES', 7].map(
      (alg) => importKey(jwkOf(ec, { alg })).hash,
    );
    expect(hashes).toEqual(['sha384', 'sha512', undefined, undefined]);
  });

  test('a damaged key throws with its place in the file', () => {
    const [ec, ed] = keys();
    const [good, foreign] = [jwkOf(ed), { kty: 'RSA' }];
    const { x, y } = jwkOf(ec);
    for (const [bad, code] of [
      [jwkOf(ec, { x: y, y: x }), 'INVALID_PUBLIC_KEY'],
      [jwkOf(ec, { y: undefined }), 'INVALID_KEY_FILE'],
      [jwkOf(ec, { d: x }), 'INVALID_KEY_FILE'],
      [jwkOf(ed, { d: 'AAAA' }), 'INVALID_SECRET_KEY'],
      [null, 'INVALID_KEY_FILE'],
    ]) {
      expectAt(2, { keys: [good, foreign, bad, good] }, code);
    }
    const [pem, line] = [exportKey(publicOf(ec)), lineOf(ed)];
    expectAt(1, pem + pem.slice(0, 90), 'INVALID_KEY_FILE');
    expectAt(1, pem + pemOf('PUBLIC KEY', flipBit(derOf(pem), 8 * 90)), 'INVALID_PUBLIC_KEY');
    for (const bad of [
      `${line.slice(0, -4)} user`,
      line.slice(0, -11),
      line.replace('AAAA', 'AA'),
    ]) {
      expectAt(1, `${line}\n${bad}\n${line}\n`, 'INVALID_KEY_FILE');
    }
    expectAt(1, `${line}\n${line} ${lineOf(ec)}\n`, 'INVALID_KEY_FILE');
    expectAt(undefined, JSON.stringify({ keys: [good, good] }).slice(0, -9), 'INVALID_KEY_FILE');
    const comma = expectAt(undefined, '{"keys": [\n{"kty": "RSA"},\n]}', 'INVALID_KEY_FILE');
    expect(comma.message).toMatch(/trailing comma at line 3/);
    expectAt(undefined, './keys.json', 'INVALID_KEY_FILE');
  });

  test('authorized_keys gives the keys that sshd takes', () => {
    const [ec, ed] = keys();
    const stranger = lineOf(pairOf(ed25519));
    const lines = [
      `# ${stranger}`,
      `${lineOf(ed)} Zoë's "laptop`,
      '',
      `command="add \\"it\\" ${stranger}\\n {}",no-pty\t${lineOf(ec)} DOMAIN\\nina`,
      `@revoked * ${stranger}`,
      `ssh-rsa ${Buffer.from('\0\0\0\x07ssh-rsa\0\0\0\x01\x03\0\0\0\x01\x0f').toString('base64')}`,
    ];
    for (const file of [lines.join('\n'), `\ufeff${lines.join('\r\n')}\r\n`]) {
      expectKeys(importKeySet(file), [ed, ec].map(publicOf));
    }
    const listing = JSON.stringify([ec, ed].map((key, id) => ({ id, key: lineOf(key) })));
    expectKeys(importKeySet(listing), [ec, ed].map(publicOf));
    expect(importKeySet(lines[0])).toEqual([]);
    expectError(() => importKeySet('\n'), 'INVALID_KEY_FILE', /empty/);
  });

  test('a PEM bundle gives a key for each block', () => {
    const [ec, ed, x] = keys();
    const sealed = `${openssl('pkcs8 -topk8 -passout pass:word', exportKey(x))}`;
    const file = [
      openssl('ecparam -name prime256v1') + exportKey(ec, { type: 'sec1' }),
      rsa().privateKey.export({ type: 'pkcs1', format: 'pem' }),
      certify(exportKey(ed), 'leaf'),
      generate('secp192k1'),
      sealed.repeat(3),
    ].join('');
    expectKeys(importKeySet(file, { password: 'word' }), [ec, publicOf(ed), x, x, x]);
    expect(expectAt(4, file, 'UNSUPPORTED').reason).toBe('password-required');
  });

  describe('of several certificates', () => {
    function chain() {
      const [root, leaf, stranger] = [ed25519, p256, p256].map(pairOf);
      const issuer = { key: exportKey(root), certificate: certify(exportKey(root), 'root') };
      const own = { key: exportKey(leaf), certificate: certify(exportKey(leaf), 'leaf', issuer) };
      return { leaf, own, stranger: exportKey(stranger), above: issuer.certificate };
    }

    test('the key is that of the first, as in Node', () => {
      const { leaf, own, stranger, above } = chain();
      for (const after of [above, own.certificate, above + certify(stranger, 'unrelated')]) {
        const file = own.certificate + after;
        const theirs = new crypto.X509Certificate(file).publicKey;
        expect(exportKey(importKey(file))).toBe(theirs.export({ type: 'spki', format: 'pem' }));
        expectKey(importKey(after + own.key + own.certificate), leaf);
      }
    });

    test('none that is appended replaces it, and no root stands in for it', () => {
      const { own, stranger, above } = chain();
      const homeMade = certify(stranger, 'leaf');
      const appended = certify(stranger, 'other', { key: stranger, certificate: homeMade });
      for (const file of [own.certificate + appended, above + own.certificate]) {
        const error = expectError(() => importKey(file), 'INVALID_KEY_FILE', /leaf first/);
        expect(error.reason).toBe('ambiguous-chain');
        expect(importKeySet(file)).toHaveLength(2);
      }
    });
  });
});

describe.runIf(['keys', 'schnorr', 'secp256k1'].every(isBuilt))('schnorr', () => {
  test('takes the files of secp256k1, and its own bare keys', () => {
    const ecdsa = pairOf(secp256k1);
    const { secretKey } = ecdsa;
    const key = { curve: schnorr, secretKey, publicKey: schnorr.getPublicKey(secretKey) };
    expectKey(importKeyFor(schnorr, exportKey(ecdsa)), key);
    expectKey(importKeyFor(schnorr, jwkOf(ecdsa, { alg: 'ES256K' })), publicOf(key));
    expectKey(importKeyFor(schnorr, toHex(secretKey), { raw: 'secret' }), key);
    expectKey(importKeyFor(schnorr, key.publicKey, { raw: 'public' }), publicOf(key));
    expectKey(importKeyFor([schnorr, secp256k1], exportKey(ecdsa)), ecdsa);
    const offCurve = flipBit(exportKey(publicOf(ecdsa), { format: 'der' }), 8 * 80);
    expectError(() => importKeyFor(schnorr, offCurve), 'INVALID_PUBLIC_KEY');
    expectError(() => importKeyFor(schnorr, generate('prime256v1')), 'UNKNOWN_CURVE', /p256/);
    expectError(() => exportKey(key), 'UNSUPPORTED', /secp256k1/);
  });
});
