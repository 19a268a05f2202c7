// The whole job: keys that travel to and from WebCrypto, and tokens to and from jose.
import crypto from 'node:crypto';
import { exportKey, importKey } from 'curvecraft/keys';
import * as jose from 'jose';
import { expect, test } from 'vitest';
import { toBytes, utf8 } from '../support/bytes.js';
import { describeKeys, expectKey, openssl } from './files.js';

const { subtle } = crypto.webcrypto;
const encode = (value) => Buffer.from(value).toString('base64url');
const decode = (text) => Buffer.from(text, 'base64url');

describeKeys(['p256', 'p384', 'p521'], ({ curve, name, openssl: opensslName, fieldBytes }) => {
  const bits = { p256: 256, p384: 384, p521: 512 }[name];
  const alg = `ES${bits}`;
  const ecdsa = { name: 'ECDSA', namedCurve: `P-${name.slice(1)}`, hash: `SHA-${bits}` };

  test(`an \`ecparam -genkey\` file signs ${alg} tokens for jose, and verifies jose's`, async () => {
    const file = openssl(`ecparam -name ${opensslName} -genkey`);
    const { secretKey, publicKey } = importKey(file);
    const claims = { sub: 'someone' };

    const signed = [{ alg }, claims].map((part) => encode(JSON.stringify(part))).join('.');
    const ours = `${signed}.${encode(curve.sign(signed, secretKey))}`;
    const verifier = await jose.importSPKI(`${openssl('pkey -pubout', file)}`, alg);
    expect((await jose.jwtVerify(ours, verifier)).payload).toEqual(claims);

    const signer = await jose.importPKCS8(exportKey({ curve, secretKey }), alg);
    const theirs = await new jose.SignJWT(claims).setProtectedHeader({ alg }).sign(signer);
    const [header, payload, signature] = theirs.split('.');
    expect(curve.verify(decode(signature), `${header}.${payload}`, publicKey)).toBe(true);
    expect(curve.verify(decode(signature), `${header}.${payload}x`, publicKey)).toBe(false);
  });

  test('a JWK keeps its leading zeros, and WebCrypto takes it', async () => {
    let key;
    for (let d = 1n; key?.publicKey[1] !== 0; d++) {
      const secretKey = toBytes(d, fieldBytes);
      key = { curve, secretKey, publicKey: curve.getPublicKey(secretKey) };
    }
    const jwk = exportKey(key, { format: 'jwk' });
    for (const member of 'xyd') expect(decode(jwk[member])).toHaveLength(fieldBytes);

    const message = utf8('message');
    const signer = await subtle.importKey('jwk', jwk, ecdsa, false, ['sign']);
    const signature = new Uint8Array(await subtle.sign(ecdsa, signer, message));
    expect(curve.verify(signature, message, key.publicKey)).toBe(true);
    const open = exportKey(key, { type: 'spki', format: 'jwk' });
    const verifier = await subtle.importKey('jwk', open, ecdsa, false, ['verify']);
    const ours = curve.sign(message, key.secretKey);
    expect(await subtle.verify(ecdsa, verifier, ours, message)).toBe(true);

    // Some libraries write the fields as numbers, without those zeros.
    const short = (field) => encode(decode(field).subarray(1));
    expectKey(importKey({ ...jwk, x: short(jwk.x), d: short(jwk.d) }), key);
  });

  test('reads what WebCrypto exports', async () => {
    const { privateKey, publicKey } = await subtle.generateKey(ecdsa, true, ['sign', 'verify']);
    const bytes = async (format, key) => new Uint8Array(await subtle.exportKey(format, key));
    const key = importKey(await subtle.exportKey('jwk', privateKey));
    expect(key.publicKey).toEqual(await bytes('raw', publicKey));
    expectKey(importKey(await bytes('pkcs8', privateKey)), key);
    expectKey(importKey(await bytes('spki', publicKey)), { curve, publicKey: key.publicKey });
  });
});
