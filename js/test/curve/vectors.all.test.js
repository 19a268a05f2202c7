// The NIST and RFC 6979 vectors, which cover the fifteen NIST curves.
import { describe, expect, inject, test } from 'vitest';
import { fromHex, toHex } from '../support/bytes.js';
import { describeCurves } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { unhedged } from '../support/unhedged.js';

const vectors = inject('vectors');
const isNist = ({ aliases }) => aliases.some((alias) => /^[PKB]-/.test(alias));
const point = (x, y) => fromHex(`04${x}${y}`);

describe.skipIf(vectors === null)('the vectors in ../shared/vectors', () => {
  describeCurves(isNist, ({ curve, openssl, cofactor }) => {
    function cases(file, count) {
      const found = vectors[file].filter((vector) => vector.curve === openssl);
      expect(found).toHaveLength(count);
      return found;
    }

    test('key pairs', () => {
      for (const { d, qx, qy } of cases('keypair', 10)) {
        expect(toHex(curve.getPublicKey(fromHex(d)))).toBe(`04${qx}${qy}`);
      }
    });

    test('public key validation', () => {
      for (const { qx, qy, valid, why } of cases('ecdsa-pkv', 12)) {
        expect(curve.isValidPublicKey(point(qx, qy)), why).toBe(valid);
        if (!valid) expectError(() => curve.convertPublicKey(point(qx, qy)), 'INVALID_PUBLIC_KEY');
      }
    });

    test('cofactor ECDH, alone and in a batch', () => {
      const all = cases('ecdh-cdh', 10);
      const items = all.map(({ d, peerX, peerY }) => [fromHex(d), point(peerX, peerY)]);
      const expected = all.map(({ z }) => z);
      expect(items.map((item) => toHex(curve.ecdh(...item, { cofactor: true })))).toEqual(expected);
      expect(curve.ecdhEach(items, { cofactor: true }).map(toHex)).toEqual(expected);
      expect(toHex(curve.ecdh(...items[0])) === expected[0]).toBe(cofactor === 1);
    });

    test.for(['sha1', 'sha256'])('verification with %s: alone, in a batch, prepared', (hash) => {
      const all = cases('ecdsa-sigver', 30).filter((vector) => vector.hash === hash);
      const items = all.map(({ r, s, msg, qx, qy }) => [
        fromHex(r + s),
        fromHex(msg),
        point(qx, qy),
      ]);
      const expected = all.map(({ valid }) => valid);
      expect(items.map((item) => curve.verify(...item, { hash }))).toEqual(expected);
      expect(curve.verifyEach(items, { hash })).toEqual(expected);
      const [signature, message, key] = items[expected.indexOf(true)];
      expect(curve.prepare(key).verify(signature, message, { hash })).toBe(true);
    });

    test('deterministic signatures', () => {
      for (const { hash, d, msg, r, s } of cases('rfc6979', 5)) {
        expect(toHex(unhedged(curve).sign(fromHex(msg), fromHex(d), { hash })), hash).toBe(r + s);
      }
    });
  });
});
