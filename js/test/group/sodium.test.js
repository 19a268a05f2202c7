// The group of Ed25519 and its way to X25519, against libsodium.
import { ed25519, x25519 } from 'curvecraft';
import { groupOf } from 'curvecraft/group';
import sodium from 'sodium-native';
import { describe, expect, test } from 'vitest';
import { lenient, NON_CANONICAL, Point, TORSION } from '../schemes/edwards.js';
import { concat, flipBit, seeded, times } from '../support/bytes.js';
import { isBuilt } from '../support/curves.js';
import { expectError } from '../support/errors.js';

/** The 32 bytes that a function of libsodium writes, or undefined if it refuses. */
function bySodium(name, ...operands) {
  const out = new Uint8Array(32);
  try {
    sodium[`crypto_${name}`](out, ...operands);
    return out;
  } catch {
    return undefined;
  }
}

describe.runIf(isBuilt('ed25519') && isBuilt('x25519'))('ed25519', () => {
  const random = seeded('sodium');
  const crafted = [
    ...TORSION.flatMap((small) => [small, small.add(Point.BASE)]).map((point) => point.toBytes()),
    ...NON_CANONICAL,
    ...times(200, () => random.bytes(32)),
  ];

  test('the group', () => {
    const group = groupOf(ed25519);
    for (const wide of times(20, () => random.bytes(64))) {
      const k = group.scalars.reduce(wide);
      const [p, q] = [group.multiplyBase(k), group.hashToCurve(wide, { dst: 'tag' })];
      expect(k).toEqual(bySodium('core_ed25519_scalar_reduce', wide));
      expect(p).toEqual(bySodium('scalarmult_ed25519_base_noclamp', k));
      expect(group.multiply(q, k)).toEqual(bySodium('scalarmult_ed25519_noclamp', k, q));
      expect(group.subtract(p, q)).toEqual(bySodium('core_ed25519_sub', p, q));
    }
  });

  test('keys for X25519', () => {
    for (const seed of times(50, () => random.bytes(32))) {
      const publicKey = ed25519.getPublicKey(seed);
      const long = concat(seed, publicKey);
      const secret = ed25519.toX25519SecretKey(seed);
      expect(secret).toEqual(bySodium('sign_ed25519_sk_to_curve25519', long));
      expect(ed25519.toX25519SecretKey(long)).toEqual(secret);
      expect(ed25519.toX25519PublicKey(publicKey)).toEqual(x25519.getPublicKey(secret));
      expectError(() => ed25519.toX25519SecretKey(flipBit(long, 300)), 'INVALID_SECRET_KEY');
    }
    expectError(() => ed25519.toX25519SecretKey(new Uint8Array(31)), 'INVALID_SECRET_KEY', /31/);
    expectError(() => ed25519.toX25519PublicKey(new Uint8Array(31)), 'INVALID_PUBLIC_KEY', /31/);
  });

  test('toX25519PublicKey refuses what libsodium refuses', () => {
    for (const key of crafted) {
      const expected = bySodium('sign_ed25519_pk_to_curve25519', key);
      if (expected) expect(ed25519.toX25519PublicKey(key)).toEqual(expected);
      else expectError(() => ed25519.toX25519PublicKey(key), 'INVALID_PUBLIC_KEY');
    }
  });

  test('isPoint decodes as ZIP 215 does', () => {
    expect(crafted.map((key) => ed25519.isPoint(key))).toEqual(
      crafted.map((key) => Boolean(lenient(key))),
    );
    for (const other of [
      undefined,
      'text',
      new Uint8Array(0),
      new Uint8Array(33),
      Array(32).fill(0),
    ]) {
      expect(ed25519.isPoint(other)).toBe(false);
    }
  });
});
