// Where bytes may live, and what the package may do to them.
import { createHash, sign } from 'node:crypto';
import { runInNewContext } from 'node:vm';
import { CurvecraftError } from 'curvecraft';
import { expect, test } from 'vitest';
import { seeded, times, toHex } from '../support/bytes.js';
import { describeCurves } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { HASHES } from '../support/facts.js';
import { signers } from '../support/fixtures.js';
import { secretKeyObject } from '../support/openssl.js';
import { unhedged } from '../support/unhedged.js';

function copyInto(view, bytes) {
  view.set(bytes);
  return view;
}

const resizable = (length) => new ArrayBuffer(length, { maxByteLength: length + 64 });
const detach = (view) => structuredClone(view.buffer, { transfer: [view.buffer] });

const HOMES = {
  'a Buffer': (bytes) => Buffer.from(bytes),
  'an odd offset': (bytes) =>
    copyInto(new Uint8Array(bytes.length + 9).fill(255).subarray(3, -6), bytes),
  'another realm': (bytes) => runInNewContext('Uint8Array').from(bytes),
  'shared memory': (bytes) => copyInto(new Uint8Array(new SharedArrayBuffer(bytes.length)), bytes),
  'a resizable buffer': (bytes) => copyInto(new Uint8Array(resizable(bytes.length)), bytes),
  'a buffer that has grown': (bytes) => {
    const view = new Uint8Array(resizable(bytes.length - 1));
    view.buffer.resize(bytes.length);
    return copyInto(view, bytes);
  },
};

/** Views whose bytes are gone. They report a length of 0. */
const LOST = {
  detached: (bytes) => {
    const view = bytes.slice();
    detach(view);
    return view;
  },
  'shrunk past its view': (bytes) => {
    const view = copyInto(new Uint8Array(resizable(bytes.length), 0, bytes.length), bytes);
    view.buffer.resize(bytes.length - 1);
    return view;
  },
};

describeCurves(['p256', 'k283'], (subject) => {
  const { curve, hash } = subject;
  const [{ secretKey, publicKey, message, signature }] = signers(subject, 1);
  const long = seeded('long').bytes(200_000);

  /** Every call, with each of its byte arguments passed through `place`. */
  const everyCall = (place) => [
    curve.getPublicKey(place(secretKey)),
    curve.sign(place(message), place(secretKey), { extraEntropy: place(signature) }),
    unhedged(curve).sign(place(long), place(secretKey)),
    curve.ecdh(place(secretKey), place(publicKey)),
    curve.convertPublicKey(place(publicKey)),
    curve.convertSignature(place(signature), 'compact', 'compact'),
    ...unhedged(curve).signEach([[message, secretKey].map(place)]),
    ...curve.ecdhEach([[secretKey, publicKey].map(place)]),
    curve.verify(place(signature), place(message), place(publicKey)),
    curve.prepare(place(publicKey)).verify(place(signature), place(message)),
    curve.isValidSecretKey(place(secretKey)),
    curve.isValidPublicKey(place(publicKey)),
  ];

  test.for(Object.keys(HOMES))('bytes in %s work, and stay as they were', (home) => {
    const placed = [];
    const results = everyCall((bytes) => {
      placed.push([bytes, HOMES[home](bytes)]);
      return placed.at(-1)[1];
    });
    expect(results).toEqual(everyCall((bytes) => bytes.slice()));
    for (const [bytes, view] of placed) expect(Buffer.compare(bytes, view)).toBe(0);
  });

  test('a result owns its buffer, and no later call changes it', () => {
    const inputs = [secretKey, publicKey, signature].map((bytes) => bytes.buffer);
    const results = [...Object.values(curve.keygen()), ...everyCall((bytes) => bytes)].filter(
      ArrayBuffer.isView,
    );
    const before = results.map(toHex);
    unhedged(curve).signEach(times(50, () => [message, curve.keygen().secretKey]));
    expect(results.map((result) => toHex(new Uint8Array(result.buffer)))).toEqual(before);
    expect(results.filter((result) => inputs.includes(result.buffer))).toEqual([]);
    for (const result of results) detach(result);
    expect(unhedged(curve).sign(message, secretKey)).toEqual(signature);
  });

  test.for(Object.keys(LOST))('a buffer that is %s is an error, never an empty message', (how) => {
    const lose = LOST[how];
    const empty = unhedged(curve).sign('', secretKey);
    expectError(() => curve.sign(lose(message), secretKey), 'INVALID_ARGUMENT');
    expectError(() => curve.verify(empty, lose(message), publicKey), 'INVALID_ARGUMENT');
    expectError(() => curve.signEach([[lose(message), secretKey]]), 'INVALID_ARGUMENT');
    expectError(
      () => curve.sign(message, secretKey, { extraEntropy: lose(message) }),
      'INVALID_ARGUMENT',
    );
    expect(() => unhedged(curve).sign(message, lose(secretKey))).toThrow(CurvecraftError);
    expect(() => curve.ecdh(secretKey, lose(publicKey))).toThrow(CurvecraftError);
    expect(curve.isValidSecretKey(lose(secretKey))).toBe(false);
    expect(curve.isValidPublicKey(lose(publicKey))).toBe(false);
    expect(unhedged(curve).sign(message, secretKey)).toEqual(signature);
  });

  test('an option that detaches the message cannot turn it into the empty one', () => {
    const doomed = message.slice();
    const options = {
      get lowS() {
        if (doomed.length > 0) detach(doomed);
        return false;
      },
    };
    expectError(() => curve.sign(doomed, secretKey, options), 'INVALID_ARGUMENT');
  });

  test('a getter that calls the package does not disturb the call that reads it', () => {
    const other = curve.keygen();
    const meddle = (value) => () => {
      unhedged(curve).sign('meanwhile', other.secretKey);
      return value;
    };
    const options = Object.defineProperty({}, 'hash', { get: meddle(hash), enumerable: true });
    expect(unhedged(curve).sign(message, secretKey, options)).toEqual(signature);
    const item = Object.defineProperty([message, null], 1, { get: meddle(secretKey) });
    expect(unhedged(curve).signEach([[message, secretKey], item])).toEqual([signature, signature]);
  });

  test.for(Object.keys(HASHES))(
    '%s is right at the edges of its blocks and of any buffer',
    (name) => {
      const edges = [
        0,
        55,
        56,
        111,
        112,
        ...times(12, (i) => 64 << i).flatMap((size) => [size - 1, size, size + 1]),
      ];
      for (const length of edges) {
        const bytes = long.subarray(0, length);
        const digest = createHash(name).update(bytes).digest();
        expect(unhedged(curve).sign(bytes, secretKey, { hash: name }), `${length} bytes`).toEqual(
          unhedged(curve).sign(digest, secretKey, { hash: name, prehashed: true }),
        );
      }
    },
  );

  test('a long message verifies to its last byte', () => {
    const key = secretKeyObject(subject, secretKey);
    const theirs = sign(hash, long, { key, dsaEncoding: 'ieee-p1363' });
    expect(curve.verify(theirs, long, publicKey)).toBe(true);
    expect(curve.prepare(publicKey).verify(theirs, long)).toBe(true);
    expect(curve.verify(theirs, long.with(-1, long.at(-1) ^ 1), publicKey)).toBe(false);
  });
});
