// SM2's key exchange against Bouncy Castle, and on bad input.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { p256, sm2 } from 'curvecraft';
import { expect, test } from 'vitest';
import { flipBit, seeded, times, toBigInt, toBytes, toHex, utf8 } from '../support/bytes.js';
import { describeCurves } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { findProgram } from '../support/host.js';

const JAR = '/usr/share/java/bcprov.jar';
const USUAL_ID = utf8('1234567812345678');

/** The argument of the side `own`. A side has its two secret keys and its ID. */
const argumentOf = (role, own, peer, length = 16) => ({
  role,
  ...own,
  peerPublicKey: sm2.getPublicKey(peer.secretKey),
  peerEphemeralPublicKey: sm2.getPublicKey(peer.ephemeralSecretKey, { compressed: true }),
  peerId: peer.id,
  length,
});

describeCurves(['sm2'], () => {
  const [{ n }, random] = [sm2.params, seeded('exchange')];
  const secret = () => toBytes(random.scalar(n), 32);
  const side = (id) => ({ secretKey: secret(), ephemeralSecretKey: secret(), id });
  const [alice, bob] = [side('alice'), side('bob')];
  const usual = () => argumentOf('initiator', alice, bob);

  test.runIf(existsSync(JAR) && findProgram('java'))('both roles agree with Bouncy Castle', () => {
    const ids = [undefined, new Uint8Array(), utf8('爱丽丝'), random.bytes(8191), undefined];
    const cases = [1, 16, 31, 32, 33, 48, 64, 1000, ...times(100, () => 16)].map((length, i) => [
      side(ids[i % 5]),
      side(ids[(i >> 1) % 5]),
      length,
    ]);
    const fields = ({ secretKey, ephemeralSecretKey, id = USUAL_ID }) =>
      [secretKey, ephemeralSecretKey, id].map(toHex);
    const lines = cases.map(([a, b, length]) => [...fields(a), ...fields(b), length.toString(16)]);
    const source = fileURLToPath(new URL('Sm2Exchange.java', import.meta.url));
    const printed = execFileSync('java', ['-XX:TieredStopAtLevel=1', '-cp', JAR, source], {
      input: lines.join('\n'),
    });
    const ours = cases.map(([a, b, length]) => {
      const first = sm2.keyExchange(argumentOf('initiator', a, b, length));
      expect(sm2.keyExchange(argumentOf('responder', b, a, length))).toEqual({
        key: first.key,
        confirmation: first.peerConfirmation,
        peerConfirmation: first.confirmation,
      });
      return [first.key, first.confirmation, first.peerConfirmation].map(toHex).join();
    });
    expect(ours).toEqual(`${printed}`.trim().split('\n'));
  });

  test('every input counts in the key and in both tags', () => {
    const { publicKey } = sm2.keygen();
    const results = [
      {},
      { role: 'responder' },
      { secretKey: secret() },
      { ephemeralSecretKey: secret() },
      { peerPublicKey: publicKey },
      { peerEphemeralPublicKey: publicKey },
      { id: undefined },
      { peerId: undefined },
    ].flatMap((change) => Object.values(sm2.keyExchange({ ...usual(), ...change })));
    expect(new Set(results.map(toHex)).size).toBe(3 * 8);
    expect(sm2.keyExchange({ ...usual(), id: utf8('alice') }).key).toEqual(results[0]);
  });

  test('keys that cancel each other are refused on both sides', () => {
    const { ephemeralSecretKey } = bob;
    const x = toBigInt(sm2.getPublicKey(ephemeralSecretKey).subarray(1, 33));
    const weight = (x % 2n ** 127n) + 2n ** 127n;
    const secretKey = toBytes(n - ((weight * toBigInt(ephemeralSecretKey)) % n), 32);
    const exchange = (own, peer) => () => sm2.keyExchange(argumentOf('initiator', own, peer));
    expectError(exchange(alice, { ...bob, secretKey }), 'INVALID_PUBLIC_KEY', /cancel/);
    expectError(exchange({ ...bob, secretKey }, alice), 'INVALID_SECRET_KEY', /cancel/);
  });

  test('a key has 1 byte to 1 MiB', () => {
    const { key } = sm2.keyExchange({ ...usual(), length: 1 << 20 });
    expect(key).toHaveLength(1 << 20);
    expect(key.subarray(0, 16)).toEqual(sm2.keyExchange(usual()).key);
    for (const length of [(1 << 20) + 1, 2 ** 32 + 16, 1e300]) {
      expectError(() => sm2.keyExchange({ ...usual(), length }), 'LIMIT_EXCEEDED', /length/);
    }
    for (const length of [undefined, 0, -16, 1.5, Number.NaN, '16', 16n]) {
      expectError(() => sm2.keyExchange({ ...usual(), length }), 'INVALID_ARGUMENT', /length/);
    }
  });

  test('an error names the value at fault, and the next call works', () => {
    const [expected, point] = [sm2.keyExchange(usual()), usual().peerPublicKey];
    const refuses = (name, value, code, why = '') => {
      const call = () => sm2.keyExchange({ ...usual(), [name]: value });
      expect(expectError(call, code, new RegExp(`\\b${name}\\b.*${why}`)).index).toBeUndefined();
    };
    for (const name of ['secretKey', 'ephemeralSecretKey']) {
      for (const d of [0n, n - 1n, n]) refuses(name, toBytes(d, 32), 'INVALID_SECRET_KEY', 'range');
      refuses(name, new Uint8Array(31), 'INVALID_SECRET_KEY', 'but has 31');
      refuses(name, undefined, 'INVALID_ARGUMENT');
    }
    for (const name of ['peerPublicKey', 'peerEphemeralPublicKey']) {
      refuses(name, flipBit(point, 100), 'INVALID_PUBLIC_KEY', 'not on the curve');
      refuses(name, point.subarray(1), 'INVALID_PUBLIC_KEY', 'but has 64');
      refuses(name, Uint8Array.of(0), 'INVALID_PUBLIC_KEY');
      refuses(name, toHex(point), 'INVALID_ARGUMENT', 'hex');
    }
    for (const name of ['id', 'peerId']) {
      refuses(name, new Uint8Array(8192), 'LIMIT_EXCEEDED');
      refuses(name, null, 'INVALID_ARGUMENT');
    }
    for (const role of [undefined, 'client'])
      refuses('role', role, 'INVALID_ARGUMENT', 'responder');
    refuses('keyLength', 16, 'INVALID_ARGUMENT');
    for (const other of [undefined, null, alice.secretKey]) {
      expectError(() => sm2.keyExchange(other), 'INVALID_ARGUMENT', /an object with/);
    }
    expect(sm2.keyExchange(usual())).toEqual(expected);
    expect(p256.keyExchange).toBeUndefined();
  });
});
