import BN from 'bn.js';
import * as ours from 'curvecraft-elliptic';
import theirs from 'elliptic';
import hashJs from 'hash.js';
import { describe, expect, test } from 'vitest';
import { testIf } from '../support/applies.js';
import { seeded, times, toHex } from '../support/bytes.js';
import { describeCurves, isBuilt } from '../support/curves.js';
import { expectSame, pick } from './compare.js';

const refused = () => true;

describeCurves(
  ['p192', 'p224', 'p256', 'p384', 'p521', 'secp256k1'],
  ({ name, curve, orderBytes }) => {
    const random = seeded(name);
    const pair = [ours, theirs].map(({ ec }) => ec(name));
    const same = (call) => expectSame(pair, call, refused);
    const spelt = (bytes) => pick(random, [bytes, [...bytes], toHex(bytes), new BN(bytes)]);
    const parts = (signature) => [
      signature.r,
      signature.s,
      signature.recoveryParam,
      signature.toDER(),
      signature.toDER('hex'),
    ];

    test('its numbers', () => {
      same(({ n, nh, g, curve, hash }) => [
        n,
        nh,
        g.getX(),
        g.getY(),
        curve.p,
        ...[g.x, curve.a, curve.b].map((value) => (value.red ? value.fromRed() : value)),
        curve.type,
        hash().update('é').update([1]).digest('hex'),
      ]);
      expect(new pair[0].curve.n.constructor(5).addn(1).toString()).toBe('6');
    });

    test('keys, in any spelling and of any length', () => {
      for (const length of [1, 20, orderBytes, orderBytes + 9]) {
        const [secret, other] = [spelt(random.bytes(length)), pair[1].genKeyPair()];
        const { x, y } = other.getPublic();
        same((ec) => {
          const key = ec.keyFromPrivate(secret);
          return [
            key.getPrivate(),
            key.getPrivate('hex'),
            key.getPublic('hex'),
            key.getPublic(true, 'array'),
            key.validate(),
          ];
        });
        for (const given of [
          [other.getPublic(true, 'hex'), 'hex'],
          [other.getPublic('array')],
          [{ x: x.toString(16), y: y.toArray() }],
          [other.getPublic('hex')],
          [[4, 1]],
          [{ x }],
        ]) {
          same((ec) => ec.keyFromPrivate(secret).derive(ec.keyFromPublic(...given).getPublic()));
        }
      }
    });

    test('a key from given entropy', () => {
      const entropy = random.bytes(24);
      for (const options of [
        { entropy: [...entropy] },
        { entropy: toHex(entropy) },
        { entropy: toHex(entropy), entropyEnc: 'hex', pers: 'aé你' },
        { entropy, pers: 'ff00', persEnc: 'hex' },
      ]) {
        expect(same((ec) => ec.genKeyPair(options).getPrivate('hex'))).toMatch(/^[\da-f]+$/);
      }
      same((ec) => ec.genKeyPair({ entropy: entropy.subarray(1) }));
    });

    test("the caller's bytes stay as they are, even where `slice` is a view", () => {
      class Viewing extends Uint8Array {
        slice = this.subarray;
      }
      const bytes = random.bytes(orderBytes);
      const given = Viewing.from(bytes);
      same((ec) => ec.keyFromPrivate(given, 'le').sign(given).toDER());
      expect(toHex(given)).toBe(toHex(bytes));

      const point = Viewing.from(pair[1].g.encode());
      const key = pair[0].keyFromPublic(point);
      point.fill(0);
      expect(key.getPublic().eq(pair[0].g)).toBe(true);
    });

    test.each(['sha1', 'sha224', 'sha256', 'sha384', 'sha512'])('nonces by %s', (hash) => {
      const [secret, digest] = [random.bytes(orderBytes), random.bytes(20)];
      const call = ({ ec, curves }) => {
        const chosen = ec({ curve: curves[name], hash: hashJs[hash] });
        const key = chosen.genKeyPair({ entropy: secret });
        return [key.getPrivate(), key.sign(digest).toDER()];
      };
      expect(expectSame([ours, theirs], call, refused)).toHaveLength(2);
    });

    test('a message that is longer than its msgBitLength', () => {
      const [secret, options] = [random.bytes(orderBytes), { msgBitLength: 160 }];
      const [fits, overflows] = [1, 2].map((top) => [top, 0, ...random.bytes(orderBytes - 1)]);
      same((ec) => ec.sign(overflows, secret, options));
      if (name === 'p521') return;
      const der = same((ec) => ec.sign(fits, secret, options).toDER());
      expect(same((ec) => ec.keyFromPrivate(secret).verify(fits, der, options))).toBe(true);
    });

    test.runIf(isBuilt('p521'))("a signature's class reads DER and parts", () => {
      const der = pair[1].sign([1], random.bytes(orderBytes)).toDER('hex');
      const classOf = (ec) => ec.sign([1], [1]).constructor;
      expect(same((ec) => parts(new (classOf(ec))(der, 'hex')))).toContain(der);
      same((ec) => parts(new (classOf(ec))({ r: '1f', s: [200], recoveryParam: 0 })));
      for (const bad of [der.slice(2), { r: '1f' }]) same((ec) => new (classOf(ec))(bad, 'hex'));
    });

    test('a negative scalar counts modulo n, and recovery wants r and s in range', () => {
      const [ec] = pair;
      expect(ec.g.mul(new BN(-1)).eq(ec.g.neg())).toBe(true);
      const { r, s } = ec.sign([1], [1]);
      expect(() => ec.recoverPubKey([1], { r, s: s.add(ec.n) }, 0)).toThrow('out of range');
    });

    test('signatures of digests of any length', () => {
      for (const length of [1, 15, 20, 32, 64, 66, 67, 200]) {
        const [secret, digest] = [random.bytes(orderBytes), random.bytes(length)];
        const given = spelt(digest);
        const nonce = new BN(random.bytes(orderBytes - 1));
        const key = pair[1].keyFromPrivate(secret).getPublic('hex');
        for (const options of [
          undefined,
          { canonical: true },
          { pers: 'twenty-four bytes or more' },
          { pers: 'ff00', persEnc: 'hex' },
          { k: (i) => nonce.muln(i), canonical: true },
          { msgBitLength: 8 * length + 3 },
        ]) {
          const [, , , der] = same((ec) => parts(ec.sign(given, secret, options)));
          expect(same((ec) => ec.verify(given, der, key, 'hex', options))).toBe(true);
        }
        const { r, s, recoveryParam } = pair[1].sign(digest, secret);
        for (const signature of [
          { r, s },
          { r: r.toString(16), s: s.toArray() },
          { r: s, s: r },
          { r: pair[1].n, s },
          { r },
          '3000',
          [],
        ]) {
          same((ec) => ec.keyFromPublic(key, 'hex').verify(digest, signature));
        }
        // elliptic does not cut a long digest when it recovers.
        expect(pair[0].recoverPubKey(digest, { r, s }, recoveryParam).encode('hex')).toBe(key);
        if (length >= orderBytes) continue;
        for (const id of [0, 1, 2, 4])
          same((ec) => ec.recoverPubKey(new BN(digest).toString(), { r, s }, id).encode('hex'));
        same((ec) => ec.getKeyRecoveryParam(digest, { r, s }, ec.curve.decodePoint(key, 'hex')));
      }
    });

    test('points', () => {
      const [k, l] = times(2, () => new BN(random.bytes(orderBytes)));
      same(({ g, n, curve }) => {
        const p = g.mul(k);
        const points = [
          p.add(g),
          p.dbl(),
          p.neg(),
          p.mul(l),
          g.mulAdd(k, p, l),
          curve.pointFromX(p.getX(), true),
          p.add(g.mul(n)),
        ];
        return [
          points.map((point) => point.encodeCompressed('hex')),
          p.add(p.neg()).isInfinity(),
          p.eq(g.mul(k)),
          p.eq(g),
        ];
      });
      same(({ g }) => g.mul(new BN(0)).encode('hex'));
    });

    test('a point off the curve is never used', () => {
      const [ec] = pair;
      const bad = ec.keyFromPublic({ x: '1', y: '2' });
      same((ec) => ec.keyFromPublic({ x: '1', y: '2' }).validate());
      for (const use of [
        (p) => p.encode('hex'),
        (p) => p.mul(new BN(2)),
        (p) => p.add(ec.g),
        (p) => ec.genKeyPair().derive(p),
      ]) {
        expect(() => use(bad.getPublic())).toThrow(/valid/);
      }
      expect(bad.verify([1], ec.sign([1], [1]))).toBe(false);
    });

    testIf(name === 'p521')("its nonces are those of curvecraft, and mostly elliptic's", () => {
      const secretKey = new Uint8Array(66).fill(1);
      const isElliptics = times(40, (i) => {
        const digest = new Uint8Array(64).fill(i, 1).fill(i >> 8, 0, 1);
        const der = pair[0].sign(digest, secretKey).toDER('hex');
        expect(der).toBe(
          toHex(
            curve.sign(digest, secretKey, { prehashed: true, format: 'der', extraEntropy: false }),
          ),
        );
        return der === pair[1].sign(digest, secretKey).toDER('hex');
      });
      expect(isElliptics).toContain(true);
    });
  },
);

describe.runIf(isBuilt('ed25519'))('eddsa', () => {
  const pair = [ours, theirs].map(({ eddsa }) => new eddsa('ed25519'));
  const random = seeded('eddsa');

  test('keys, signing and verifying', () => {
    for (const length of [0, 1, 32, 200]) {
      const [seed, message] = [toHex(random.bytes(32)), [...random.bytes(length)]];
      const [hex, , key] = expectSame(
        pair,
        (ed) => {
          const key = ed.keyFromSecret(seed);
          return [
            key.sign(message).toHex(),
            ed.sign(toHex(message), seed).toBytes(),
            key.getPublic('hex'),
            key.getPublic(),
            key.getSecret('hex'),
          ];
        },
        refused,
      );
      expect(expectSame(pair, (ed) => ed.verify(message, hex, key), refused)).toBe(true);
      expectSame(pair, (ed) => ed.keyFromPublic(key).verify([1, 2], hex), refused);
      expectSame(pair, (ed) => ed.verify(message, hex.slice(2), key), refused);
      expectSame(pair, (ed) => ed.keyFromPublic(key).sign(message), refused);
    }
  });
});

test('what is left out says so', () => {
  const ed = ours.eddsa('ed25519');
  for (const call of [
    () => new ours.ec('curve25519'),
    () => new ours.ec({ curve: { type: 'short' } }),
    () => new ours.curve.short({}),
    () => new ours.curves.PresetCurve({}),
    () => ed.keyFromSecret('00'),
    () => ed.keyFromSecret('00'.repeat(32)).priv(),
    () => ed.curve,
  ]) {
    expect(call).toThrow(/curvecraft-elliptic does not support/);
  }
});
