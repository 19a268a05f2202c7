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

  const same = (call) => expectSame(pair, call, refused);

  test("a key's numbers and points", () => {
    const seed = toHex(random.bytes(32));
    const found = same((ed) => {
      const key = ed.keyFromSecret(seed);
      const signature = key.sign([1]);
      const apart = { R: signature.R(), S: signature.S() };
      return [
        ed.verify([1], apart, key.pub()),
        [key.privBytes(), key.priv(), key.hash(), key.messagePrefix()],
        [key.pub().getX(), key.pub().getY(), ed.g.mul(key.priv()).eq(key.pub())],
        [ed.isPoint(key.pub()), ed.isPoint(key.pubBytes()), key.pub() instanceof ed.pointClass],
        [ed.hashInt([1], 'two'), ed.encodeInt(apart.S), ed.decodeInt([1, 2])],
        [ed.curve.p, ed.curve.n, ed.curve.a.fromRed(), ed.curve.d.fromRed(), ed.curve.type],
      ];
    });
    expect(found[0]).toBe(true);
  });

  test('arithmetic on points', () => {
    const [k, l] = times(2, () => new BN(random.bytes(40)));
    const found = same((ed) => {
      const [{ g, curve }, p] = [ed, ed.g.mul(k)];
      const points = [
        ...[p.add(g), p.dbl(), p.neg(), p.mul(l), g.mulAdd(k, p, l), p.add(p.neg())],
        ...[curve.pointFromX(p.getX(), true), curve.pointFromY(p.getY(), false)],
        ...[curve.point(p.getX(), p.getY()), curve.decodePoint(p.encode('hex', true), 'hex')],
      ];
      return points.map((point) => [
        ed.encodePoint(point),
        point.encode('hex'),
        point.isInfinity(),
      ]);
    });
    expect(found).toHaveLength(10);
  });

  test('decoding gives any point of the curve, and only those of order n compute', () => {
    const decoded = times(24, () => toHex(random.bytes(32))).map((hex) =>
      same((ed) => ed.decodePoint(hex).encode('hex')),
    );
    expect(new Set(decoded.map((one) => typeof one))).toEqual(new Set(['string', 'object']));
    expect(same((ed) => ed.curve.point(1, 2).validate())).toBe(false);
    const ofOrderFour = pair[0].decodePoint('00'.repeat(32));
    expect(() => ofOrderFour.mul(new BN(3))).toThrow(
      expect.objectContaining({ code: 'INVALID_PUBLIC_KEY' }),
    );
  });
});

describe.runIf(isBuilt('ed25519') && isBuilt('x25519'))('ec on curve25519', () => {
  const pair = [ours, theirs].map(({ ec }) => new ec('curve25519'));
  const random = seeded('curve25519');
  const same = (call) => expectSame(pair, call, refused);

  test('keys and shared secrets, of scalars that are not clamped', () => {
    for (const secret of [[1], [8], random.bytes(32), random.bytes(40)]) {
      const entropy = random.bytes(24);
      const found = same((ec) => {
        const [key, other] = [ec.keyFromPrivate(secret), ec.genKeyPair({ entropy })];
        const byText = ec.keyFromPublic(other.getPublic('hex'), 'hex').getPublic();
        const byX = ec.keyFromPublic({ x: other.getPublic().getX(), y: 1 }).getPublic();
        return [
          [key.getPrivate('hex'), other.getPrivate(), key.getPublic('hex'), key.validate()],
          [key.derive(byText), other.derive(key.getPublic()), byX.dbl().encode('hex')],
          [byX.eq(other.getPublic()), byX.eq(ec.g), ec.g.mul(ec.n).isInfinity()],
        ];
      });
      expect(found[1][0]).toBe(found[1][1]);
    }
    const [alice, bob] = pair.map((ec) => ec.genKeyPair());
    const shared = (key, other) => key.derive(key.ec.curve.decodePoint(other.getPublic('array')));
    expect(shared(alice, bob).toString()).toBe(shared(bob, alice).toString());
  });

  test('a point of the twist, of small order or of mixed order is refused', () => {
    const [ec] = pair;
    for (const x of [0, 1, 2, 6, ec.curve.p.subn(1), ec.curve.p.addn(9)]) {
      expect(() => ec.genKeyPair().derive(ec.curve.point(x, 1))).toThrow('not validated');
    }
  });

  test('it neither adds nor signs', () => {
    for (const call of [({ g }) => g.add(g), (ec) => ec.sign([1], [1])]) {
      expect(same(call)).toEqual({ refused: true });
    }
  });
});

test.runIf(isBuilt('ed25519'))('what is left out says so', () => {
  const ed = ours.eddsa('ed25519');
  for (const call of [
    () => new ours.ec('ed25519'),
    () => new ours.ec({ curve: { type: 'short' } }),
    () => new ours.curve.short({}),
    () => new ours.curves.PresetCurve({}),
    () => ed.keyFromSecret('00'),
  ]) {
    expect(call).toThrow(/curvecraft-elliptic does not support/);
  }
});
