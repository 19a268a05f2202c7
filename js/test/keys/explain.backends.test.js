import { ecdsa, weierstrass } from '@noble/curves/abstract/weierstrass.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import { ed25519, getCurve, x25519 } from 'curvecraft';
import { explainSignature, exportKey } from 'curvecraft/keys';
import { describe, expect, test } from 'vitest';
import { testIf } from '../support/applies.js';
import { concat, toBigInt, toBytes, toHex, utf8 } from '../support/bytes.js';
import { CURVES, exported, isBuilt } from '../support/curves.js';
import { element } from '../support/der.js';
import { expectError } from '../support/errors.js';
import { signers } from '../support/fixtures.js';
import { digest } from '../support/openssl.js';
import { describeKeys } from './files.js';

describeKeys(['p256', 'p521', 'secp256k1', 'k283', 'wtls5', 'sm2'], (subject) => {
  const { curve, name, hash, orderBytes } = subject;
  const [{ secretKey, publicKey }, other] = signers(subject, 2);
  const message = utf8('a message');
  const sign = (text, options) =>
    curve.sign(text, secretKey, { ...(subject.ecdsa && { lowS: true }), ...options });
  const signature = sign(message);
  const [r, s] = [signature.slice(0, orderBytes), signature.slice(orderBytes)];

  /** `options` is what it must give: none if that is undefined. */
  function expectFound(given, text, pattern, options, key = publicKey) {
    const { findings = [], ...found } = explainSignature(curve, given, text, key);
    for (const finding of findings) {
      expect(found.explanation).toContain(finding);
      expect(finding).not.toMatch(/prehashed|convertSignature|verify/);
    }
    expect(found).toStrictEqual({
      explanation: expect.stringMatching(pattern),
      ...(options && { options }),
    });
    if (options) expect(curve.verify(given, text, key, options)).toBe(true);
  }

  test('a good signature, and one that nothing explains', () => {
    expectFound(signature, message, /^The signature verifies as it is\.$/, {});
    expectFound(signature, 'another', /no usual mistake/);
    expectFound(signature, message, /no usual mistake/, undefined, other.publicKey);
    expectFound(signature.subarray(9), message, /neither DER/);
    expectError(
      () => explainSignature(curve, toHex(signature), message, publicKey),
      'INVALID_ARGUMENT',
    );
  });

  test('its layout', () => {
    const der = sign(message, { format: 'der' });
    expectFound(der, message, /format der/, { format: 'der' });
    expectFound(element(0x30, element(2, [0, 0], r), element(2, s)), message, /sloppy DER/);
    expectFound(concat(r.toReversed(), s.toReversed()), message, /each in reversed byte order/);
    expectFound(signature.toReversed(), message, /all its bytes are in reversed/);
    expectFound(concat(signature, [27]), message, /Ethereum's layout/);
    expectFound(utf8(toHex(der)), message, /hexadecimal.*format der/);
  });

  test('what was signed', () => {
    expectFound(sign(digest(hash, message)), message, /hashed twice/);
    expectFound(signature, toHex(message), /hexadecimal.*decode it/);
    expectFound(sign(toHex(message)), message, /hexadecimal as text/);
    const hashed = digest(hash, message);
    expectFound(sign(hashed, { prehashed: true }), hashed, /not hashed at all/, {
      prehashed: true,
    });
  });

  test('its key', () => {
    expectFound(signature, message, /raw: 'public'/, undefined, publicKey.subarray(1));
    expectFound(
      signature,
      message,
      /key file/,
      undefined,
      exportKey({ curve, publicKey }, { format: 'der' }),
    );
    expectFound(signature, message, /secret key/, undefined, secretKey);
    for (const foreign of CURVES.filter((one) => one.name !== name)) {
      const { publicKey: key } = getCurve(foreign.name).keygen();
      expectFound(
        signature,
        message,
        new RegExp(`another curve.*fits ${foreign.name}\\.`),
        undefined,
        key,
      );
    }
  });

  testIf(subject.ecdsa)("ECDSA's hash and its high s", () => {
    expectFound(
      sign(message, { hash: 'sha1', format: 'der' }),
      message,
      /der; and its hash is sha1/,
      { format: 'der', hash: 'sha1' },
    );
    expectFound(
      concat(sign(keccak_256(message), { prehashed: 'any' }), [28]),
      message,
      /Ethereum's layout.*Keccak-256/,
    );
    expectFound(
      sign(concat(new Uint8Array(7), message), { prehashed: 'any' }),
      message,
      /not hashed at all/,
    );
    expectFound(
      concat(r, toBytes(curve.params.n - toBigInt(s), orderBytes)),
      message,
      /s is high/,
      {},
    );
  });

  testIf(!subject.ecdsa)("SM2's ID, and ECDSA in its place", () => {
    expectFound(sign(message, { id: '', format: 'der' }), message, /ID is empty/, {
      format: 'der',
      id: '',
    });
    expectFound(sign(message, { id: 'unheard of' }), message, /another signer's ID/);
    expectFound(sign(digest('sm3', message), { prehashed: true }), message, /without SM2's ID/);
    const { p, a, b, gx, gy, n, h } = curve.params;
    const plain = ecdsa(weierstrass({ p, a, b, Gx: gx, Gy: gy, n, h }), sha256);
    expectFound(plain.sign(message, secretKey), message, /ECDSA on SM2's curve/);
  });
});

describe.runIf(isBuilt('keys') && isBuilt('ed25519'))('ed25519', () => {
  const [secretKey, message] = [digest('sha256', 'a seed'), utf8('a message')];
  const sign = (text) => ed25519.sign(text, secretKey);

  test('each usual mistake is named', () => {
    const [signature, publicKey] = [sign(message), ed25519.getPublicKey(secretKey)];
    const file = exportKey({ curve: ed25519, publicKey }, { format: 'der' });
    for (const [pattern, given, text = message, key = publicKey] of [
      [/no usual mistake/, sign('another')],
      [/fewer than the 64/, signature.subarray(1)],
      [/NaCl/, concat(signature, message)],
      [/SSH/, concat(utf8('ssh-ed25519'), signature)],
      [/swap the halves/, concat(signature.subarray(32), signature.subarray(0, 32))],
      [/reversed/, signature.toReversed()],
      [/base64 text/, utf8(Buffer.from(signature).toString('base64url'))],
      [/hashed the message first, with sha512/, sign(digest('sha512', message))],
      [/decode it first/, signature, toHex(message)],
      [/secret key/, signature, message, secretKey],
      [/key file/, signature, message, file],
    ]) {
      const { findings: _, ...found } = explainSignature(ed25519, given, text, key);
      expect(found).toStrictEqual({ explanation: expect.stringMatching(pattern) });
    }
    expect(explainSignature(ed25519, signature, message, publicKey).options).toEqual({});
    const agrees = () => explainSignature(x25519, signature, message, publicKey);
    expectError(agrees, 'INVALID_ARGUMENT', /x25519 only agrees/);
  });

  test('a signature that only ZIP 215 passes', () => {
    const identity = concat([1], new Uint8Array(31));
    const found = explainSignature(
      ed25519,
      concat(identity, new Uint8Array(32)),
      message,
      identity,
    );
    expect(found.options).toEqual({ rules: 'zip215' });
  });
});

for (const name of ['ed25519', 'ed448']) {
  test.runIf(isBuilt('keys') && isBuilt(name))(`the variant ph on ${name}`, () => {
    const curve = exported(name);
    const { secretKey, publicKey } = curve.keygen();
    const explain = (options) =>
      explainSignature(curve, curve.sign('hello', secretKey, options), 'hello', publicKey);
    expect(explain({}).options).toEqual({});
    expect(explain({ variant: 'ph' }).options).toEqual({ variant: 'ph' });
    expect(explain({ context: 'mine' }).explanation).toMatch(/another context/);
  });
}
