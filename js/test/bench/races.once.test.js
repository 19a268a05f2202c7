// Every task runs and is checked, in every library. No test here looks at a time.
import { p256 } from 'curvecraft';
import { operationsOf, race, Workload, webCrypto, withGroup } from 'curvecraft/bench';
import { expect, test } from 'vitest';
import { exported } from '../../bench/contest.js';
import { settled } from '../../bench/figures/settled.js';
import { peersInNode } from '../../bench/peers/node.js';
import { isBuilt } from '../support/curves.js';
import { expectRejection } from '../support/errors.js';

const BRIEFLY = {
  items: 2,
  clock: (
    (now) => () =>
      now++
  )(0),
  turn: 1,
};
const hasP256 = isBuilt('p256') && isBuilt('keys');

/** The peers in each curve's race of key pairs. */
const PEERS = {
  p256: ['node:crypto', '@noble/curves', 'WebCrypto'],
  k283: ['node:crypto'],
  sm2: ['node:crypto', 'sm-crypto'],
  secp256k1: ['node:crypto', '@noble/curves', 'secp256k1', 'tiny-secp256k1'],
  ristretto255: [],
  schnorr: ['@noble/curves', 'tiny-secp256k1'],
  ed25519: ['node:crypto', '@noble/curves', 'sodium-native', 'libsodium-wrappers', 'WebCrypto'],
  ed448: ['node:crypto', '@noble/curves', 'WebCrypto'],
  x448: ['node:crypto', '@noble/curves', 'WebCrypto'],
  x25519: ['node:crypto', '@noble/curves', 'sodium-native', 'libsodium-wrappers', 'WebCrypto'],
};

for (const [name, expected] of Object.entries(PEERS)) {
  test.runIf(isBuilt(name) && isBuilt('keys'))(`each peer agrees with ${name}`, async () => {
    const [plain, curve] = [exported(name), withGroup(exported(name))];
    const peers = { ...(await peersInNode(plain)), WebCrypto: await webCrypto(plain) };
    for (const operation of operationsOf(curve)) {
      const workload = new Workload(curve, operation, { items: 2 });
      const able = Object.entries({ curvecraft: curve, ...peers }).filter(
        ([, library]) => library && workload.admits(library),
      );
      if (operation === 'keygen') expect(able.slice(1).map(([peer]) => peer)).toEqual(expected);
      if (operation === 'hashToCurve')
        expect(able.map(([peer]) => peer)).toContain('@noble/curves');
      for (const [peer, library] of able) {
        const task = await workload.taskOf(peer, library);
        for (const i of [0, 1])
          expect(await task.check(await task.run(i), i), `${peer} ${operation}`).toBe(true);
      }
    }
  });
}

test.runIf(hasP256).each(['keygen', 'sign', 'verify', 'ecdh', 'handshake', 'signEach'])(
  'a wrong result of %s gets no time',
  async (operation) => {
    const [other, zeros] = [p256.keygen(), (length) => () => new Uint8Array(length)];
    const faulty = {
      keygen: () => ({ ...p256.keygen(), publicKey: other.publicKey }),
      sign: zeros(64),
      verify: () => false,
      ecdh: zeros(32),
    };
    const trial = await race(p256, operation, { faulty }, BRIEFLY);
    await expect(trial.finish(1)).rejects.toMatchObject({ reason: 'wrong-result' });
  },
);

test.runIf(hasP256)('a peer that lacks the operation or the algorithm stays out', async () => {
  const lacking = { generateKey: () => Promise.reject(new DOMException('', 'NotSupportedError')) };
  const peers = { old: await webCrypto(p256, lacking), agrees: { ecdh: p256.ecdh } };
  const { lanes } = await (await race(p256, 'sign', peers, BRIEFLY)).finish(1);
  expect(lanes.map(({ name }) => name)).toEqual(['curvecraft']);
});

test.runIf(hasP256)('bad arguments are refused', async () => {
  await expectRejection(() => race(p256, 'encrypt'), 'UNSUPPORTED');
  await expectRejection(() => race(null, 'sign'), 'UNSUPPORTED');
  await expectRejection(() => race(p256, 'fly'), 'INVALID_ARGUMENT');
  for (const options of [{ turn: 0 }, { items: -1 }, { within: '5%' }, { clock: 1 }, { laps: 3 }])
    await expectRejection(() => race(p256, 'sign', {}, options), 'INVALID_ARGUMENT');
  await expectRejection(async () => (await race(p256, 'sign')).finish(0), 'INVALID_ARGUMENT');
});

test('the manual’s figures repeat a noisy row alone, and refuse one that stays so', async () => {
  const order = { name: 'p256', operations: ['sign', 'verify'] };
  const asked = [];
  const verifySettlesIn = (attempts) => async (part) => {
    asked.push(part.operations);
    const isSettled = (operation) => operation === 'sign' || asked.length >= attempts;
    return part.operations.map((operation) => ({
      result: { operation, isSettled: isSettled(operation) },
    }));
  };
  const rows = await settled('Addon', [order], verifySettlesIn(2));
  expect(asked).toEqual([['sign', 'verify'], ['verify']]);
  expect(rows.map(({ result }) => result.isSettled)).toEqual([true, true]);
  await expect(settled('Addon', [order], verifySettlesIn(99))).rejects.toThrow(
    /p256 verify did not/,
  );
});

test('the manual’s figures repeat a row that was precise but on a slowed core', async () => {
  const orders = ['x25519', 'p256'].map((name) => ({ name, operations: ['ecdh'] }));
  const [yardsticks, asked] = [[54, 35, 36], []];
  const rows = await settled('Addon', orders, async ({ name, effort }) => {
    asked.push([name, Math.min(effort.quiet, 1000)]);
    return [{ result: { operation: 'ecdh', isSettled: true, yardstick: yardsticks.shift() } }];
  });
  expect(asked).toEqual([
    ['x25519', 1000],
    ['p256', 67.5],
    ['x25519', 43.75],
  ]);
  expect(rows.map(({ result }) => result.yardstick)).toEqual([36, 35]);
});
