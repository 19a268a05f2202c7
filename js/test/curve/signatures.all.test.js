// Signatures: their formats, their ranges, the low s and key recovery.
import { expect, test } from 'vitest';
import { testIf } from '../support/applies.js';
import { concat, flipBit, times, toHex } from '../support/bytes.js';
import { describeCurves, describeEveryCurve } from '../support/curves.js';
import { derSignature, element, integer, magnitude } from '../support/der.js';
import { expectError } from '../support/errors.js';
import { signers } from '../support/fixtures.js';
import { modelOf } from '../support/model.js';
import { unhedged } from '../support/unhedged.js';

/** Encodings of (r, s) that a lax parser would take, or would trip on. */
function malformedDer(r, s) {
  const der = derSignature(r, s);
  const [R, S] = [integer(r), integer(s)];
  const body = concat(R, S);
  const sequence = (...parts) => element(0x30, ...parts);
  const eachInteger = (spoil) => [
    sequence(spoil(magnitude(r)), S),
    sequence(R, spoil(magnitude(s))),
  ];
  return [
    concat(der, [0]),
    concat([0], der),
    concat(body.length < 128 ? [0x30, 0x81, body.length] : [0x30, body.length], body),
    concat([0x30, 0x82, 0, body.length], body),
    concat([0x30, 0x80], body, [0, 0]),
    concat([0x30, 0x84, 255, 255, 255, 255], body),
    element(0x31, body),
    element(0x10, body),
    sequence(),
    sequence(R),
    sequence(R, S, [0]),
    sequence(R, S, [5, 0]),
    sequence(R, S, S),
    ...eachInteger((bytes) => element(2, [0], bytes)),
    ...eachInteger((bytes) => element(2, [1], new Uint8Array(8), bytes)),
    ...eachInteger((bytes) => element(2, [255], bytes)),
    ...eachInteger((bytes) => element(3, bytes)),
    ...eachInteger((bytes) => concat([2, 0x81, bytes.length], bytes)),
    ...eachInteger((bytes) => concat([2, bytes.length + 1], bytes)),
    ...eachInteger(() => element(2)),
    ...times(der.length, (length) => der.subarray(0, length)),
  ];
}

describeEveryCurve((subject) => {
  const { curve, ecdsa, recovers, orderBytes } = subject;
  const model = modelOf(subject);
  const { n } = model;
  const [{ secretKey, publicKey, message, signature }, other] = signers(subject, 2);
  const [r, s] = model.split(signature);

  function expectMalformed(all, format) {
    const otherFormat = format === 'der' ? 'compact' : 'der';
    for (const bytes of all) {
      expect(curve.verify(bytes, message, publicKey, { format }), toHex(bytes)).toBe(false);
      expectError(() => curve.convertSignature(bytes, format, otherFormat), 'INVALID_SIGNATURE');
    }
    const items = all.map((bytes) => [bytes, message, publicKey]);
    expect(curve.verifyEach(items, { format })).toEqual(all.map(() => false));
  }

  test('a signature holds for its own message and key alone', () => {
    expect(curve.verify(signature, message, publicKey)).toBe(true);
    expect(curve.verify(signature, concat(message, [0]), publicKey)).toBe(false);
    expect(curve.verify(signature, message, other.publicKey)).toBe(false);
    expect(curve.verify(model.join(s, r), message, publicKey)).toBe(false);
    expect(curve.verify(model.join(r ^ 1n, s), message, publicKey)).toBe(false);
    expect(curve.verify(model.join(r, s ^ 1n), message, publicKey)).toBe(false);
  });

  test('DER is minimal, whatever the lengths of r and s', () => {
    expect(unhedged(curve).sign(message, secretKey, { format: 'der' })).toEqual(derSignature(r, s));
    const values = [1n, 127n, 128n, 255n, 256n, n >> 8n, n >> 1n, n - 1n];
    // Around a length of 128 the form changes.
    const lengths = times(12, (i) => (n - 1n) >> BigInt(8 * i + 1));
    const pairs = [
      ...values.flatMap((a) => values.map((b) => [a, b])),
      ...lengths.map((a) => [a, n - 1n]),
    ];
    for (const [a, b] of pairs) {
      const [compact, der] = [model.join(a, b), derSignature(a, b)];
      expect(toHex(curve.convertSignature(compact, 'compact', 'der'))).toBe(toHex(der));
      expect(toHex(curve.convertSignature(der, 'der', 'compact'))).toBe(toHex(compact));
    }
  });

  test('the format is never guessed', () => {
    expect(curve.verify(derSignature(r, s), message, publicKey, { format: 'der' })).toBe(true);
    expectMalformed([derSignature(r, s)], 'compact');
    expectMalformed([signature], 'der');
  });

  test('a compact signature has one length', () => {
    const wrong = [
      signature.subarray(1),
      signature.subarray(0, -1),
      concat(signature, [0]),
      concat([0], signature),
    ];
    expectMalformed([...wrong, new Uint8Array(0), new Uint8Array(200_000)], 'compact');
  });

  test('r and s lie in [1, n − 1]', () => {
    const limit = 1n << BigInt(8 * orderBytes);
    const pairs = [
      ...[0n, n, r + n, limit - 1n, r + limit].map((bad) => [bad, s]),
      ...[0n, n, s + n, limit - 1n, s + limit].map((bad) => [r, bad]),
      [0n, 0n],
    ];
    expectMalformed(
      pairs.map((pair) => derSignature(...pair)),
      'der',
    );
    expectMalformed(
      pairs.filter(([a, b]) => a < limit && b < limit).map((pair) => model.join(...pair)),
      'compact',
    );
  });

  test('DER that is not minimal or not whole is false', () => {
    const negative = element(2, [0x80, 1]);
    const signed = [element(0x30, negative, integer(s)), element(0x30, integer(r), negative)];
    expectMalformed([...malformedDer(r, s), ...signed], 'der');
  });

  testIf(ecdsa)(
    'lowS emits and demands the low s, and is the default only in secp256k1.sign',
    () => {
      const high = signers(subject, 24, { lowS: false }).find(
        (one) => model.split(one.signature)[1] > n / 2n,
      );
      const [highR, highS] = model.split(high.signature);
      const low = model.join(highR, n - highS);
      const verify = (bytes, options) => curve.verify(bytes, high.message, high.publicKey, options);
      expect(unhedged(curve).sign(high.message, high.secretKey, { lowS: true })).toEqual(low);
      expect(unhedged(curve).sign(high.message, high.secretKey)).toEqual(
        subject.name === 'secp256k1' ? low : high.signature,
      );
      expect([verify(low), verify(high.signature)]).toEqual([true, true]);
      expect([verify(low, { lowS: true }), verify(high.signature, { lowS: true })]).toEqual([
        true,
        false,
      ]);
    },
  );

  test('hedged signatures differ, and verify', () => {
    const hedged = times(2, () => curve.sign(message, secretKey, { extraEntropy: true }));
    const batch = unhedged(curve).signEach(
      times(2, () => [message, secretKey]),
      { extraEntropy: true },
    );
    expect(new Set([signature, ...hedged, ...batch].map(toHex)).size).toBe(5);
    for (const bytes of [hedged[0], batch[1]])
      expect(curve.verify(bytes, message, publicKey)).toBe(true);
    expect(curve.sign(message, secretKey, { extraEntropy: false })).toEqual(signature);
  });

  testIf(!recovers)('recovery is unsupported', () => {
    const recovered = concat([0], signature);
    expectError(() => curve.sign(message, secretKey, { format: 'recovered' }), 'UNSUPPORTED');
    expectError(
      () => curve.verify(recovered, message, publicKey, { format: 'recovered' }),
      'UNSUPPORTED',
    );
    expectError(() => curve.recoverPublicKey(recovered, message), 'UNSUPPORTED');
  });
});

describeCurves(
  ({ recovers }) => recovers,
  (subject) => {
    const { curve } = subject;
    const format = 'recovered';

    test.for([false, true])('recovers the signer, with lowS: %s', (lowS) => {
      for (const { secretKey, publicKey, message, signature } of signers(subject, 6, {
        format,
        lowS,
      })) {
        expect(signature.subarray(1)).toEqual(unhedged(curve).sign(message, secretKey, { lowS }));
        expect(curve.recoverPublicKey(signature, message)).toEqual(publicKey);
        expect(curve.recoverPublicKey(flipBit(signature, 0), message)).not.toEqual(publicKey);
      }
    });

    test('recovery takes a hash, and gives either encoding', () => {
      const [{ publicKey, message, signature }] = signers(subject, 1, { format, hash: 'sha1' });
      expect(
        curve.recoverPublicKey(signature, message, { hash: 'sha1', compressed: true }),
      ).toEqual(curve.convertPublicKey(publicKey, { compressed: true }));
    });

    test('verify checks the recovery byte: alone, prepared and in a batch', () => {
      const [{ publicKey, message, signature }] = signers(subject, 1, { format });
      const bytes = [0, 1, 2, 3, 4, 5, 27, 28, 128, 129];
      const all = bytes.map((byte) => concat([byte], signature.subarray(1)));
      const expected = bytes.map((byte) => byte === signature[0]);
      const prepared = curve.prepare(publicKey);
      expect(all.map((one) => curve.verify(one, message, publicKey, { format }))).toEqual(expected);
      expect(all.map((one) => prepared.verify(one, message, { format }))).toEqual(expected);
      expect(
        curve.verifyEach(
          all.map((one) => [one, message, publicKey]),
          { format },
        ),
      ).toEqual(expected);
    });

    test('recovery refuses a malformed signature', () => {
      const model = modelOf(subject);
      const [{ message, signature }] = signers(subject, 1, { format });
      const compact = signature.subarray(1);
      const noPoint = times(64, (x) => BigInt(x + 1)).find((x) => !model.lift(x));
      for (const bad of [
        compact,
        concat([4], compact),
        concat([27], compact),
        concat([2], compact),
        concat([0], model.join(0n, 1n)),
        concat([0], model.join(1n, model.n)),
        concat([0], model.join(noPoint, 1n)),
      ]) {
        expectError(() => curve.recoverPublicKey(bad, message), 'INVALID_SIGNATURE');
      }
    });

    test('a recovered signature converts to the other formats, and nothing converts to it', () => {
      const [{ secretKey, message, signature }] = signers(subject, 1, { format });
      for (const to of ['compact', 'der']) {
        const converted = curve.convertSignature(signature, format, to);
        expect(converted).toEqual(unhedged(curve).sign(message, secretKey, { format: to }));
        expectError(() => curve.convertSignature(converted, to, format), 'UNSUPPORTED');
        const pastRange = signature.with(0, 4);
        expectError(() => curve.convertSignature(pastRange, format, to), 'INVALID_SIGNATURE');
      }
    });
  },
);
