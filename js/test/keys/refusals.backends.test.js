// What is refused, with which code, and that the message names the cause.
import crypto from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getCurve, listCurves } from 'curvecraft';
import {
  explainSignature,
  exportKey,
  importKey,
  importKeyFor,
  importKeySet,
} from 'curvecraft/keys';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { nodeKeyPair } from '../../../scripts/support/node-key-pair.js';
import { concat, flipBit, toBytes, toHex } from '../support/bytes.js';
import { isBuilt } from '../support/curves.js';
import { element } from '../support/der.js';
import { expectError } from '../support/errors.js';
import {
  base64Of,
  bitString,
  certify,
  derOf,
  describeKeys,
  EC_PUBLIC_KEY,
  expectKey,
  expectRefusal,
  generate,
  inFolder,
  keysOf,
  openssl,
  P256,
  pemOf,
  pkcs8Of,
  SECP256K1,
  sec1Of,
  sequence,
} from './files.js';

const MIB = 1 << 20;
const jwkOf = (pem) => crypto.createPrivateKey(pem).export({ format: 'jwk' });

describeKeys(['p256'], ({ curve }) => {
  let sec1;
  let spki;
  let other;
  let pair;
  let jwk;

  beforeAll(() => {
    [sec1, other] = [generate('prime256v1'), generate('prime256v1')];
    spki = `${openssl('pkey -pubout', sec1)}`;
    pair = { curve, ...keysOf(sec1) };
    jwk = jwkOf(sec1);
  });

  /** Runs the command that the refusal of `file` ends with, and returns what it wrote to `out`. */
  function followAdvice(file, cause, more, out) {
    const { message } = expectError(() => importKey(file), 'UNSUPPORTED', cause);
    return inFolder({ FILE: file }, (folder) => {
      const printed = openssl(`${message.split(': openssl ')[1]} ${more}`.trim(), '', folder);
      return out ? readFileSync(join(folder, out)) : printed;
    });
  }

  describe('UNSUPPORTED', () => {
    test('RSA', () => {
      const [name, secretTypes, publicTypes] = [/RSA/, ['pkcs8', 'pkcs1'], ['spki', 'pkcs1']];
      const keys = nodeKeyPair('rsa', { modulusLength: 1024 });
      for (const [key, types] of [
        [keys.privateKey, secretTypes],
        [keys.publicKey, publicTypes],
      ]) {
        for (const type of types) {
          const pem = key.export({ type, format: 'pem' });
          expectRefusal(pem, 'UNSUPPORTED', name);
          expectRefusal(derOf(pem), 'UNSUPPORTED', name);
          expectRefusal(pem + sec1, 'INVALID_KEY_FILE', /two different keys/);
        }
        expectRefusal(key.export({ format: 'jwk' }), 'UNSUPPORTED', name);
      }
    });

    test('a certificate of another algorithm, and a symmetric JWK', () => {
      const certificate = certify(openssl('genrsa 1024'), 'leaf');
      expectRefusal(certificate, 'UNSUPPORTED', /RSA/);
      expectRefusal({ kty: 'oct', k: jwk.d }, 'UNSUPPORTED', /symmetric/);
    });

    test('an encrypted key beside its public key, or on one line', () => {
      for (const command of ['pkcs8 -topk8', 'ec -aes128']) {
        const file = `${openssl(`${command} -passout pass:word`, sec1)}`;
        expectRefusal(spki + file, 'UNSUPPORTED', /encrypted/);
        expectRefusal(file.replaceAll('\n', '\\n'), 'UNSUPPORTED', /encrypted/);
      }
    });

    test('PKCS#7 and a request, with commands that convert them', () => {
      const publicOnly = { curve, publicKey: pair.publicKey };
      inFolder({ key: sec1, certificate: certify(sec1, 'leaf') }, (folder) => {
        const make = (command) => openssl(command, '', folder);
        const pkcs7 = make('crl2pkcs7 -nocrl -certfile certificate');
        expectKey(importKey(followAdvice(pkcs7, /PKCS#7/, '', 'certificates.pem')), publicOnly);
        const request = make('req -new -key key -subj /CN=leaf');
        expectKey(importKey(followAdvice(request, /request/, '')), publicOnly);
        expectKey(importKey(followAdvice(derOf(`${request}`), /request/, '')), publicOnly);
        expectKey(
          importKey(followAdvice(derOf(`${pkcs7}`), /PKCS#7/, '', 'certificates.pem')),
          publicOnly,
        );
      });
      expectRefusal('PuTTY-User-Key-File-3: ecdsa-sha2-nistp256', 'UNSUPPORTED', /puttygen/);
      expectRefusal(pemOf('PGP PUBLIC KEY BLOCK', [1, 2, 3]), 'UNSUPPORTED', /label/);
    });
  });

  describe('UNKNOWN_CURVE', () => {
    test('another curve', () => {
      const key = generate('secp192k1');
      expectRefusal(key, 'UNKNOWN_CURVE', /1\.3\.132\.0\.31/);
      expectRefusal(openssl('pkey -pubout', key), 'UNKNOWN_CURVE', /1\.3\.132\.0\.31/);
      expectRefusal(openssl('ec -param_enc explicit', key), 'UNKNOWN_CURVE', /explicit/);
      expectRefusal({ ...jwk, crv: 'P-257' }, 'UNKNOWN_CURVE', /P-257/);
      expectRefusal({ ...jwk, crv: jwk.d }, 'UNKNOWN_CURVE', /curve/);
    });

    test('importKeyFor, with a key of another supported curve', () => {
      const key = generate('secp256k1');
      for (const file of [key, jwkOf(key), openssl('ec -param_enc explicit', key)]) {
        expectError(() => importKeyFor(curve, file), 'UNKNOWN_CURVE', /p256.*secp256k1/);
      }
    });

    test('explicit parameters that differ in anything', () => {
      const der = openssl('ec -pubout -param_enc explicit -outform DER', sec1);
      const { p, a, b, gx, gy, n } = curve.params;
      const endOf = (number) => der.indexOf(toBytes(number, 32)) + 31;
      const [seed, cofactor] = [endOf(b) + 23, endOf(n) + 3];
      expect([der[seed], der[cofactor]]).toEqual([0x90, 1]);
      for (const at of [...[p, a, b, gx, gy, n].map(endOf), seed, cofactor]) {
        expectRefusal(flipBit(der, 8 * at + 1), 'UNKNOWN_CURVE', /explicit/);
      }
      // The forgery that works when the generator is not compared: G = Q, so the secret is 1.
      der.set(pair.publicKey, endOf(gx) - 32);
      expectRefusal(der, 'UNKNOWN_CURVE', /explicit/);
    });
  });

  describe('INVALID_KEY_FILE', () => {
    const expectInvalid = (file, message) => expectRefusal(file, 'INVALID_KEY_FILE', message);

    test('a public part that does not match the secret', () => {
      const { secretKey } = pair;
      const negated = flipBit(curve.convertPublicKey(pair.publicKey, { compressed: true }), 0);
      for (const publicKey of [keysOf(other).publicKey, negated, flipBit(pair.publicKey, 99), []]) {
        expectInvalid(sec1Of({ secretKey, parameters: P256, publicKey }), /not match/);
        expectInvalid(pkcs8Of(1, sec1Of(pair), element(0x81, [0], publicKey)), /not match/);
      }
      expectInvalid({ ...jwk, d: jwkOf(other).d }, /not match/);
    });

    test('two different keys', () => {
      const otherPublic = openssl('pkey -pubout', other);
      for (const file of [
        sec1 + other,
        otherPublic + sec1,
        spki + otherPublic,
        sec1 + certify(other, 'leaf'),
        certify(sec1, 'leaf') + certify(other, 'leaf'),
        sec1 + generate('secp384r1'),
        concat(derOf(sec1), derOf(other)),
        JSON.stringify(jwk) + other,
        JSON.stringify(jwk) + JSON.stringify(jwkOf(other)),
        { keys: [jwk, jwkOf(other)] },
        { keys: [jwk, { kty: 'RSA' }] },
      ]) {
        expectInvalid(file, /two different keys/);
      }
    });

    test("an authority's key beside a chain that ends in another", () => {
      const certificate = certify(sec1, 'root');
      const leaf = certify(other, 'leaf', { key: sec1, certificate });
      expectInvalid(sec1 + certificate + leaf, /two different keys/);
    });

    test('two curves, or none', () => {
      expectInvalid(pemOf('EC PARAMETERS', SECP256K1) + sec1, /secp256k1 and p256/);
      expectInvalid(pkcs8Of(0, sec1Of({ ...pair, parameters: SECP256K1 })), /p256 and secp256k1/);
      expectInvalid(sec1Of(pair), /importKeyFor/);
    });

    test('a file cut off anywhere', () => {
      const whole = [
        sec1.trim(),
        derOf(sec1),
        base64Of(sec1).replace(/=+/, ''),
        JSON.stringify(jwk),
      ];
      for (const file of whole) {
        for (let length = 0; length < file.length; length++) {
          expectInvalid(file.slice(0, length), length < 16 ? /\w/ : /cut off/);
        }
      }
      const lines = sec1.split('\n');
      for (let lost = 0; lost < lines.length - 1; lost++) {
        expectInvalid(spki + lines.toSpliced(lost, 1).join('\n'), /cut off|damaged/);
      }
    });

    test('a damaged or mislabelled file', () => {
      expectInvalid(sec1.replace('MHc', 'M*c'), /base64/);
      expectInvalid(concat(derOf(sec1), [5, 0]), /DER/);
      expectInvalid(pemOf('EC PRIVATE KEY', concat(derOf(sec1), [0])), /DER/);
      expectInvalid(`${derOf(spki)}`, /read it as bytes/);
      expectInvalid(sec1.replace('END EC', 'END'), /mislabelled/);
      expectInvalid(pemOf('PUBLIC KEY', derOf(sec1)), /mislabelled/);
      expectInvalid(pemOf('PRIVATE KEY', derOf(spki)), /mislabelled/);
    });

    test('no key at all', () => {
      for (const file of ['', ' \n', new Uint8Array()]) expectInvalid(file, /empty/);
      for (const file of ['./key.pem', toBytes(2n ** 255n + 1n, 32), '{}']) {
        expectInvalid(file, /no key/);
      }
      expectInvalid(openssl('ecparam -name prime256v1'), /-genkey/);
    });

    test('a broken JWK', () => {
      expectInvalid({}, /kty/);
      expectInvalid(`${'{"keys":['.repeat(50_000)}`, /JSON/);
      expectInvalid({ ...jwk, kty: 'ec' }, /"kty" must be 'EC', but is 'ec'/);
      expectInvalid(JSON.stringify({ ...jwk, kty: undefined }), /kty/);
      expectInvalid({ kty: 'EC', crv: 'P-256', d: jwk.d.slice(0, 40) }, /too short/);
      expectInvalid(`[${JSON.stringify(jwk)},{"kty":"EC"`, /cut off/);
      expectInvalid({ keys: [] }, /no key/);
      expectInvalid({ ...jwk, crv: undefined }, /crv/);
      expectInvalid({ ...jwk, y: undefined }, /"y"/);
      expectInvalid({ kty: 'EC', crv: 'P-256' }, /"x"/);
      expectInvalid({ ...jwk, d: 7 }, /"d"/);
      expectInvalid({ ...jwk, d: `${jwk.d}!` }, /"d".*base64url/);
      expectInvalid({ ...jwk, x: jwk.x + jwk.y }, /"x"/);
      expectInvalid(JSON.stringify(jwk).replace('"d":"', '"d":'), /JSON/);
    });
  });

  test('INVALID_PUBLIC_KEY: a point off the curve', () => {
    expectRefusal(flipBit(derOf(spki), 8 * 90), 'INVALID_PUBLIC_KEY', /curve/);
    expectRefusal({ kty: 'EC', crv: 'P-256', x: jwk.y, y: jwk.x }, 'INVALID_PUBLIC_KEY', /curve/);
  });

  test('LIMIT_EXCEEDED: more than 1 MiB', () => {
    expectKey(importKey(sec1.padEnd(MIB)), pair);
    for (const file of [
      sec1.padEnd(MIB + 1),
      sec1.padEnd(MIB / 2 + 200, 'é'),
      new Uint8Array(64 * MIB),
      { ...jwk, d: 'A'.repeat(MIB + 1) },
    ]) {
      expectRefusal(file, 'LIMIT_EXCEEDED', /1 MiB/);
    }
    expectKey(importKey(sec1), pair);
  });

  describe('INVALID_ARGUMENT', () => {
    const expectMisuse = (call, message) => expectError(call, 'INVALID_ARGUMENT', message);

    test('importing', () => {
      for (const file of [undefined, null, 7, [48, 0], new ArrayBuffer(8), Promise.resolve(sec1)]) {
        expectMisuse(() => importKey(file), /key file/);
      }
      expectMisuse(() => importKey(crypto.createPrivateKey(sec1)), /KeyObject/);
      for (const notCurve of ['p256', undefined, { name: 'p256' }]) {
        expectMisuse(() => importKeyFor(notCurve, sec1), /curve/);
      }
    });

    test('a revoked proxy, and an object with no JSON form', () => {
      const { proxy, revoke } = Proxy.revocable({}, {});
      revoke();
      const signature = curve.sign('', pair.secretKey);
      const calls = [
        [importKey, sec1, {}],
        [importKeySet, sec1, {}],
        [importKeyFor, curve, sec1, {}],
        [exportKey, pair, {}],
        [explainSignature, curve, signature, '', pair.publicKey],
      ];
      for (const [call, ...args] of calls) {
        for (const i of args.keys()) expectMisuse(() => call(...args.with(i, proxy)));
      }
      for (const name of Object.keys(pair))
        expectMisuse(() => exportKey({ ...pair, [name]: proxy }));
      for (const x of [proxy, 1n]) expectMisuse(() => importKey({ ...jwk, x }), /JSON/);
    });

    test('a type that the format cannot hold', () => {
      for (const format of ['openssh', 'cose']) {
        for (const type of ['pkcs8', 'sec1']) {
          expectMisuse(() => exportKey(pair, { type, format }), /only a public key/);
        }
        expect(exportKey(pair, { type: 'spki', format })).toEqual(exportKey(pair, { format }));
      }
    });

    test('exporting', () => {
      expectMisuse(() => exportKey(), /key/);
      expectMisuse(() => exportKey({ curve }), /secretKey/);
      expectMisuse(() => exportKey({ ...pair, curve: 'p256' }), /curve/);
      expectMisuse(() => exportKey({ curve, secretKey: toHex(pair.secretKey) }), /secret/);
      expectMisuse(() => exportKey(pair, 'pem'), /options/);
      expectMisuse(() => exportKey(pair, { type: 'pkcs1' }), /pkcs8.*sec1.*spki/);
      expectMisuse(() => exportKey(pair, { format: 'hex' }), /pem.*der.*jwk/);
      expectMisuse(() => exportKey(pair, { passphrase: 'word' }), /passphrase/);
      const publicOnly = { curve, publicKey: keysOf(other).publicKey };
      expectMisuse(() => exportKey(publicOnly, { type: 'pkcs8' }), /secretKey/);
      expectMisuse(() => exportKey({ ...pair, ...publicOnly }), /not match/);
    });
  });

  test('exports no invalid key', () => {
    expectError(() => exportKey({ curve, secretKey: new Uint8Array(32) }), 'INVALID_SECRET_KEY');
    const publicKey = flipBit(pair.publicKey, 99);
    expectError(() => exportKey({ curve, publicKey }), 'INVALID_PUBLIC_KEY');
  });
});

describeKeys(['p256'], ({ curve }) => {
  const pem = exportKey({ curve, ...curve.keygen() });

  test('an unknown option is refused, and so is a number', () => {
    expectError(() => importKey(pem, { curve: 'p384' }), 'INVALID_ARGUMENT', /curve.*importKeyFor/);
    expectError(() => importKey(pem, 'p384'), 'INVALID_ARGUMENT', /importKeyFor/);
    expectError(() => importKeyFor(curve, pem, { format: 'pem' }), 'INVALID_ARGUMENT', /format/);
    expectError(() => importKey(pem, 0), 'INVALID_ARGUMENT', /options/);
  });

  test('copies of a key are validated once, and many different keys are not all validated', () => {
    const compressed = () => curve.getPublicKey(curve.keygen().secretKey, { compressed: true });
    const spki = (point) => Buffer.from(sequence(sequence(EC_PUBLIC_KEY, P256), bitString(point)));
    const counted = { ...curve, convertPublicKey: vi.fn(curve.convertPublicKey) };
    const point = compressed();
    const copies = Buffer.concat(Array(2000).fill(spki(point)));
    expect(importKeyFor(counted, copies).publicKey).toEqual(curve.convertPublicKey(point));
    expect(counted.convertPublicKey).toHaveBeenCalledTimes(1);
    const others = Buffer.concat(Array.from({ length: 200 }, () => spki(compressed())));
    expectError(() => importKeyFor(counted, others), 'INVALID_KEY_FILE', /two different/);
    expect(counted.convertPublicKey.mock.calls.length).toBeLessThan(10);
  });

  test('each curve that OpenSSL has is ours by its name and its OID, or is refused by its name', () => {
    const ours = new Map(listCurves().map((name) => [getCurve(name).params.n, getCurve(name)]));
    for (const name of crypto.getCurves().filter((name) => !name.startsWith('Oakley'))) {
      const text = `${openssl(`ecparam -name ${name} -param_enc explicit -text -noout`)}`;
      const order = text.match(/^Order:(.*)^Cofactor/ms)[1].replace(/[\s:]/g, '');
      const same = /t1$/.test(name) ? undefined : ours.get(BigInt(`0x${order}`));
      const file = generate(name);
      if (!same)
        expectError(() => importKey(file), 'UNKNOWN_CURVE', new RegExp(`${name} \\(the OID`));
      else if (isBuilt(same.name))
        expect([getCurve(name), importKey(file).curve]).toEqual([same, same]);
    }
  });
});

describeKeys(['k233', 'k409'], ({ curve }) => {
  test("a padded secret key is written at the order's length", () => {
    const { secretKey } = curve.keygen();
    for (const type of ['pkcs8', 'sec1']) {
      const padded = exportKey({ curve, secretKey: concat([0], secretKey) }, { type });
      expect(padded).toBe(exportKey({ curve, secretKey }, { type }));
    }
  });
});
