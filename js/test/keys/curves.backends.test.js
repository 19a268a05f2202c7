// Every curve's key files, against OpenSSL.
import crypto from 'node:crypto';
import { exportKey, importKey, importKeyFor } from 'curvecraft/keys';
import { beforeAll, expect, test } from 'vitest';
import { concat, flipBit, toBytes } from '../support/bytes.js';
import { expectError } from '../support/errors.js';
import { nodeEcdh } from '../support/openssl.js';
import {
  certify,
  derOf,
  describeKeys,
  expectKey,
  expectRefusal,
  generate,
  keysOf,
  openssl,
  sec1Of,
} from './files.js';

const JWK_CURVES = ['p256', 'p384', 'p521', 'secp256k1'];

describeKeys(
  () => true,
  (facts) => {
    const { curve, openssl: name } = facts;
    let files;
    let pair;
    let publicOnly;
    let parameters;

    beforeAll(() => {
      const sec1 = `${openssl('ec', generate(name))}`;
      files = { sec1, pkcs8: `${openssl('pkey', sec1)}`, spki: `${openssl('pkey -pubout', sec1)}` };
      pair = { curve, ...keysOf(sec1) };
      publicOnly = { curve, publicKey: pair.publicKey };
      parameters = openssl(`ecparam -name ${name} -outform DER`);
    });

    test('reads PKCS#8, SEC1 and SPKI, as PEM and DER', () => {
      for (const [type, pem] of Object.entries(files)) {
        const expected = type === 'spki' ? publicOnly : pair;
        for (const file of [pem, Buffer.from(pem), derOf(pem)]) {
          expectKey(importKey(file), expected, type);
          expectKey(importKeyFor(curve, file), expected, type);
        }
      }
    });

    test('writes them as OpenSSL does', () => {
      const key = { curve, secretKey: pair.secretKey };
      for (const [type, pem] of Object.entries(files)) {
        expect(exportKey(key, { type, format: 'pem' })).toBe(pem);
        expect(exportKey(key, { type, format: 'der' })).toStrictEqual(new Uint8Array(derOf(pem)));
      }
      const compressed = curve.convertPublicKey(pair.publicKey, { compressed: true });
      expect(exportKey({ curve, publicKey: compressed }, { type: 'spki' })).toBe(files.spki);
    });

    test('reads a certificate, alone or with its key', () => {
      const certificate = certify(files.pkcs8, 'leaf');
      expectKey(importKey(certificate), publicOnly);
      expectKey(importKey(derOf(certificate)), publicOnly);
      expectKey(importKey(certificate + files.sec1), pair);
    });

    test('reads what `ecparam -genkey` writes, parameters first', () => {
      expectKey(importKey(openssl(`ecparam -name ${name}`) + files.sec1), pair);
      expectKey(importKey(concat(parameters, derOf(files.sec1))), pair);
    });

    test.each(['uncompressed', 'compressed', 'hybrid'])('reads explicit parameters, %s', (form) => {
      const pem = `${openssl(`ec -param_enc explicit -conv_form ${form}`, files.sec1)}`;
      expectKey(importKey(pem), pair);

      // The generator's first byte comes just before its x, and holds the sign of its y.
      const der = derOf(pem);
      const prefix = der.indexOf(toBytes(curve.params.gx, facts.fieldBytes)) - 1;
      expect(der[prefix] >> 1).toBe({ compressed: 1, uncompressed: 2, hybrid: 3 }[form]);
      expectRefusal(flipBit(der, 8 * prefix), 'UNKNOWN_CURVE', /explicit/);
    });

    test('reads a short scalar with no public part, and writes it at full length', () => {
      const secretKey = toBytes(0x0102n, facts.orderBytes);
      const publicKey = new Uint8Array(nodeEcdh(facts, secretKey).getPublicKey());
      for (const stored of [[1, 2], concat([0], secretKey)]) {
        const key = importKey(sec1Of({ secretKey: stored, parameters }));
        expectKey(key, { curve, secretKey, publicKey });
        const full = sec1Of({ secretKey, parameters, publicKey });
        expect(exportKey(key, { type: 'sec1', format: 'der' })).toEqual(full);
      }
    });

    test('refuses a public part of another key, and a scalar out of range', () => {
      const { secretKey } = pair;
      const { publicKey } = curve.keygen();
      expectRefusal(sec1Of({ secretKey, parameters, publicKey }), 'INVALID_KEY_FILE', /not match/);
      const order = toBytes(curve.params.n, facts.orderBytes);
      for (const bad of [[], [0], order, concat([1], secretKey)]) {
        expectRefusal(sec1Of({ secretKey: bad, parameters }), 'INVALID_SECRET_KEY', /secret key/);
      }
    });

    test('has the JWK that Node gives it, or none', () => {
      if (!JWK_CURVES.includes(facts.name)) {
        expectError(() => exportKey(pair, { format: 'jwk' }), 'UNSUPPORTED', /JWK/);
        return;
      }
      const secret = crypto.createPrivateKey(files.pkcs8).export({ format: 'jwk' });
      const open = crypto.createPublicKey(files.spki).export({ format: 'jwk' });
      expect(exportKey(pair, { type: 'pkcs8', format: 'jwk' })).toStrictEqual(secret);
      expect(exportKey(pair, { type: 'spki', format: 'jwk' })).toStrictEqual(open);
      expectKey(importKey(secret), pair);
      expectKey(importKey(JSON.stringify(open)), publicOnly);
    });
  },
);

describeKeys(['k163', 'wtls5'], ({ curve, name, openssl: usual }) => {
  test("reads the curve's other OID, also beside the usual one", () => {
    const sec1 = generate({ k163: 'wap-wsg-idm-ecid-wtls3', wtls5: 'c2pnb163v1' }[name]);
    const pair = { curve, ...keysOf(sec1) };
    expectKey(importKey(sec1), pair);
    expectKey(importKeyFor(curve, openssl('pkey', sec1)), pair);
    expectKey(importKey(openssl(`ecparam -name ${usual}`) + sec1), pair);
  });

  test('refuses a public key outside the subgroup', () => {
    // The point with x = 0 has order 2.
    const spki = derOf(`${openssl('ec -pubout -conv_form compressed', generate(usual))}`);
    spki.fill(0, spki.length - 21)[spki.length - 22] = 2;
    expectRefusal(spki, 'INVALID_PUBLIC_KEY', /subgroup/);
  });
});
