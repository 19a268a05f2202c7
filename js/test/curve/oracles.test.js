// Agreement with OpenSSL, both ways. Keys are fresh, so a failure prints its key.
import crypto from 'node:crypto';
import { expect, test } from 'vitest';
import { concat, seeded, times, toBigInt, toHex } from '../support/bytes.js';
import { describeCurves, describeEveryCurve } from '../support/curves.js';
import { HASHES } from '../support/facts.js';
import { signers } from '../support/fixtures.js';
import { invert, mod, modelOf } from '../support/model.js';
import {
  digest,
  explicitParameters,
  nodeEcdh,
  publicKeyObject,
  secretKeyObject,
} from '../support/openssl.js';
import { leftmostBits, nonce } from '../support/rfc6979.js';
import { unhedged } from '../support/unhedged.js';

/** The first of `make(0)`, `make(1)`, ... that is not undefined. */
function search(make) {
  for (let i = 0; i < 100_000; i++) {
    const found = make(i);
    if (found !== undefined) return found;
  }
  throw new Error('nothing found');
}

/** X9.62 gives the degree, and the middle exponent of a trinomial or the three of a pentanomial. */
const polynomial = ([degree, , middle]) =>
  [degree, middle].flat().reduce((sum, exponent) => sum + (1n << toBigInt(exponent)), 1n);

describeEveryCurve((subject) => {
  const { curve, binary, openssl, fieldBytes } = subject;

  test('has the parameters that OpenSSL prints', () => {
    const [, [, field], [a, b], generator, n, h] = explicitParameters(subject);
    const { x, y } = modelOf(subject).decode(generator);
    expect(curve.params).toEqual({
      ...(binary
        ? { type: 'binary', poly: polynomial(field) }
        : { type: 'prime', p: toBigInt(field) }),
      a: toBigInt(a),
      b: toBigInt(b),
      gx: x,
      gy: y,
      n: toBigInt(n),
      h: toBigInt(h),
    });
  });

  test('our keys are theirs, in every encoding', () => {
    const { secretKey, publicKey } = curve.keygen();
    const theirs = nodeEcdh(subject, secretKey);
    const label = toHex(secretKey);
    const compressed = theirs.getPublicKey('hex', 'compressed');
    expect(toHex(publicKey), label).toBe(theirs.getPublicKey('hex'));
    expect(toHex(curve.getPublicKey(secretKey, { compressed: true })), label).toBe(compressed);
    for (const form of ['compressed', 'uncompressed', 'hybrid']) {
      const encoded = theirs.getPublicKey(null, form);
      expect(curve.convertPublicKey(encoded), label).toEqual(publicKey);
      expect(toHex(curve.convertPublicKey(encoded, { compressed: true })), label).toBe(compressed);
    }
  });

  test('agrees on a shared secret', () => {
    const ours = curve.keygen();
    const theirs = crypto.createECDH(openssl);
    theirs.generateKeys();
    const label = `${toHex(ours.secretKey)} ${theirs.getPrivateKey('hex')}`;
    const expected = theirs.computeSecret(ours.publicKey, null, 'hex');
    for (const form of ['compressed', 'uncompressed', 'hybrid']) {
      expect(toHex(curve.ecdh(ours.secretKey, theirs.getPublicKey(null, form))), label).toBe(
        expected,
      );
    }
  });

  test('keeps the leading zeros of a secret key, a coordinate and a shared secret', () => {
    const model = modelOf(subject);
    const random = seeded('zeros');
    const short = model.scalar(random.scalar(model.n) >> 24n);
    expect(toHex(curve.getPublicKey(short))).toBe(nodeEcdh(subject, short).getPublicKey('hex'));
    for (const offset of [1, 1 + fieldBytes]) {
      const secretKey = search(() => {
        const candidate = model.scalar(random.scalar(model.n));
        return curve.getPublicKey(candidate)[offset] === 0 ? candidate : undefined;
      });
      const expected = nodeEcdh(subject, secretKey).getPublicKey();
      expect(toHex(curve.getPublicKey(secretKey))).toBe(toHex(expected));
      const shared = curve.ecdh(secretKey, model.encode(model.G));
      expect(toHex(shared)).toBe(toHex(expected.subarray(1, 1 + fieldBytes)));
    }
  });
});

describeCurves(
  ({ ecdsa }) => ecdsa,
  (subject) => {
    const { curve, hash: defaultHash, orderBytes } = subject;
    const model = modelOf(subject);
    const { n } = model;

    test.for([
      ['compact', 'ieee-p1363'],
      ['der', 'der'],
    ])('signatures in %s verify both ways, on the default hash', ([format, dsaEncoding]) => {
      const { secretKey, publicKey } = curve.keygen();
      const message = crypto.randomBytes(100);
      const ours = unhedged(curve).sign(message, secretKey, { format });
      const key = secretKeyObject(subject, secretKey);
      const theirs = crypto.sign(defaultHash, message, { key, dsaEncoding });
      const label = [secretKey, message, theirs].map(toHex).join(' ');
      expect(crypto.verify(defaultHash, message, { key, dsaEncoding }, ours), label).toBe(true);
      expect(curve.verify(theirs, message, publicKey, { format }), label).toBe(true);
    });

    /** ECDSA by the book. */
    function expectedSignature(hash, secretKey, hashed, extra) {
      const k = nonce(subject, hash, secretKey, hashed, extra);
      const r = model.timesG(k).x % n;
      const s = mod((leftmostBits(subject, hashed) + r * toBigInt(secretKey)) * invert(k, n), n);
      return model.join(r, s);
    }

    test.for(Object.keys(HASHES))('signs by RFC 6979 with %s, hashed or prehashed', (hash) => {
      const [{ secretKey, publicKey, message }] = signers(subject, 1);
      const options = { hash, lowS: false };
      const prehashed = { ...options, prehashed: true };
      const hashed = digest(hash, message);
      const signature = unhedged(curve).sign(message, secretKey, options);
      expect(signature).toEqual(expectedSignature(hash, secretKey, hashed));
      expect(unhedged(curve).sign(hashed, secretKey, prehashed)).toEqual(signature);
      expect(curve.verify(signature, message, publicKey, options)).toBe(true);
      expect(curve.verify(signature, hashed, publicKey, prehashed)).toBe(true);

      const length = HASHES[hash];
      const zeroLed = concat([0, 0], hashed.subarray(2));
      for (const edge of [zeroLed, new Uint8Array(length), new Uint8Array(length).fill(255)]) {
        expect(unhedged(curve).sign(edge, secretKey, prehashed)).toEqual(
          expectedSignature(hash, secretKey, edge),
        );
      }
    });

    test('hedges as section 3.6 of the RFC says', () => {
      const [{ secretKey, message }] = signers(subject, 1);
      for (const extraEntropy of [1, 32, 200].map(seeded('hedge').bytes)) {
        expect(curve.sign(message, secretKey, { extraEntropy, lowS: false })).toEqual(
          expectedSignature(defaultHash, secretKey, digest(defaultHash, message), extraEntropy),
        );
      }
    });

    test('OpenSSL takes a digest, an r or an s that begins with zero, and any digest length', () => {
      const [{ secretKey, publicKey }] = signers(subject, 1);
      const key = publicKeyObject(subject, publicKey);
      const zeroLed = (bytes) => search((i) => (bytes(`${i}`)[0] === 0 ? `${i}` : undefined));
      const cases = [
        ['sha1', zeroLed((message) => digest('sha1', message))],
        ['sha512', zeroLed((message) => digest('sha512', message))],
        ...times(2, (half) => [
          defaultHash,
          zeroLed((message) =>
            unhedged(curve)
              .sign(message, secretKey)
              .subarray(half * orderBytes),
          ),
        ]),
      ];
      for (const [hash, message] of cases) {
        const signature = unhedged(curve).sign(message, secretKey, { hash, format: 'der' });
        expect(crypto.verify(hash, Buffer.from(message), key, signature), message).toBe(true);
        expect(curve.verify(signature, message, publicKey, { hash, format: 'der' })).toBe(true);
      }
    });
  },
);
