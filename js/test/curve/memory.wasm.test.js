// What is left in WebAssembly memory after a call, and how large it grows.
import { expect, test, vi } from 'vitest';
import { concat, seeded, times, toBigInt, toBytes, utf8 } from '../support/bytes.js';
import { describeCurves, describeEveryCurve, isBuilt } from '../support/curves.js';
import { batchesOf, signers } from '../support/fixtures.js';
import { freshPackage } from '../support/fresh.js';
import { groupCalls } from '../support/group-calls.js';
import { invert } from '../support/model.js';
import { digest } from '../support/openssl.js';
import { nonce } from '../support/rfc6979.js';
import { unhedged } from '../support/unhedged.js';
import { variantCalls } from '../support/variant-calls.js';

/** A curve of its own, and a function that gives its memory as it then is. */
function watched(name) {
  const { Instance } = WebAssembly;
  const instances = [];
  vi.spyOn(WebAssembly, 'Instance').mockImplementation(
    class {
      constructor(...parameters) {
        this.exports = new Instance(...parameters).exports;
        instances.push(this);
      }
    },
  );
  const entries = freshPackage('curvecraft', 'curvecraft/group', 'curvecraft/oprf');
  const { [name]: curve, groupOf, oprfOf } = Object.assign({}, ...entries);
  curve.keygen?.();
  curve.backend();
  expect(instances).toHaveLength(1);
  return { curve, groupOf, oprfOf, memory: () => Buffer.from(instances[0].exports.memory.buffer) };
}

/** Eight bytes in a row of a number, as bytes or words hold it in either order, or as limbs do. */
function traces(number) {
  const bytes = Buffer.from(toBytes(number & ((1n << 128n) - 1n), 16));
  const limbs = [28n, 29n, 30n].map((bits) =>
    Uint32Array.from([1n, 2n], (i) => Number((number >> (i * bits)) & ((1n << bits) - 1n))),
  );
  return [bytes, Buffer.from(bytes).reverse()]
    .flatMap((ordered) => [ordered.subarray(0, 8), ordered.subarray(8)])
    .concat(limbs.map(({ buffer }) => Buffer.from(buffer)));
}

/** A function that gives the pages which have changed since it was last called, and their edges. */
function changesOf(memory) {
  const PAGE = 4096;
  let before = Buffer.alloc(0);
  return () => {
    const now = Buffer.from(memory());
    const page = (bytes, i) => bytes.subarray(i * PAGE, (i + 1) * PAGE + 8);
    const changed = times(now.length / PAGE).filter((i) => !page(now, i).equals(page(before, i)));
    before = now;
    return Buffer.concat(changed.map((i) => page(now, i)));
  };
}

/** The names of the secrets that have left a trace. */
const found = (memory, secrets) =>
  Object.keys(secrets).filter((name) =>
    traces(secrets[name]).some((trace) => memory.includes(trace)),
  );

describeEveryCurve((subject) => {
  const { n } = subject.curve.params;
  const all = signers(subject, 9);
  const { secretKey, message } = all[0];
  const batches = batchesOf(all);

  test('no key, nonce or shared secret outlives its call', async () => {
    const { curve, memory } = watched(subject.name);
    const changes = changesOf(memory);
    changes();
    const hashed = digest(subject.hash, message);
    const k = nonce(subject, subject.hash, secretKey, hashed, subject.ecdsa ? [] : utf8('SM2'));
    const d = toBigInt(secretKey);
    const shared = toBigInt(curve.ecdh(...batches.ecdh[0]));
    const secrets = { d, 'n − d': n - d, k, 'n − k': n - k, '1/k': invert(k, n), shared };
    const prehashed = { prehashed: true };
    const signing = batches.sign.map(([, key]) => [hashed, key]);
    const zero = new Uint8Array(secretKey.length);

    for (const call of [
      () => Object.assign(secrets, { fresh: toBigInt(curve.keygen().secretKey) }),
      () => curve.isValidSecretKey(secretKey),
      () => curve.getPublicKey(secretKey),
      () => unhedged(curve).sign(hashed, secretKey, prehashed),
      () => unhedged(curve).sign(new Uint8Array(100_000), secretKey),
      () => curve.ecdh(...batches.ecdh[0]),
      () => unhedged(curve).signEach(signing, prehashed),
      () => curve.ecdhEach(batches.ecdh),
      () => curve.ecdhEachAsync(batches.ecdh),
      () =>
        expect(() =>
          curve.ecdh(
            secretKey,
            concat(
              [2],
              zero.map(() => 255),
              [1],
            ),
          ),
        ).toThrow(),
      () =>
        expect(() => unhedged(curve).signEach([...signing, [hashed, zero]], prehashed)).toThrow(),
    ]) {
      await call();
      expect(found(changes(), secrets), `${call}`).toEqual([]);
    }

    memory().set(secretKey.toReversed(), 1001);
    expect(found(changes(), secrets), 'the search finds a planted copy').toEqual(['d']);
  });
});

describeCurves(['p256', 'k283'], (subject) => {
  // This also catches the forms that no search knows: Montgomery's, digits, hash states.
  test('no byte of memory depends on the last secret key', () => {
    const { curve, memory } = watched(subject.name);
    const [alice, bob, { publicKey }] = signers(subject, 3);
    const after = (secretKey) =>
      [
        () => unhedged(curve).sign('message', secretKey),
        () => curve.ecdh(secretKey, publicKey),
        () => unhedged(curve).signEach(times(20, () => ['message', secretKey])),
        () => curve.ecdhEach(times(20, () => [secretKey, publicKey])),
      ].map((call) => call() && Buffer.from(memory()));
    after(alice.secretKey);
    const [first, other, again] = [alice, bob, alice].map(({ secretKey }) => after(secretKey));
    // Counters move on with every call. A byte that comes back with the key depends on the key.
    const followsKey = (call) =>
      first[call].findIndex((byte, at) => byte !== other[call][at] && byte === again[call][at]);
    expect(times(4, followsKey)).toEqual([-1, -1, -1, -1]);
  });
});

for (const name of ['p256', 'k283', 'ed25519', 'ed448', 'ristretto255']) {
  test.runIf(isBuilt(name))(`${name}: no byte of memory depends on a group's last secrets`, () => {
    const { curve, memory, ...entries } = watched(name);
    const [alice, bob] = times(2, (i) => seeded(`secret ${i}`).bytes(32)).map(
      (key) => groupCalls(entries, curve, [key, key]).calls,
    );
    const followsSecret = (call) => {
      const [, first, other, again] = [alice, alice, bob, alice].map(
        (calls) => calls[call]() && Buffer.from(memory()),
      );
      return first.some((byte, at) => byte !== other[at] && byte === again[at]);
    };
    expect(Object.keys(alice).filter(followsSecret)).toEqual([]);
  });
}

for (const name of ['ed25519', 'x25519', 'ed448', 'x448', 'schnorr', 'sm2']) {
  test.runIf(isBuilt(name))(`${name}: no byte of memory depends on the last secret key`, () => {
    const { curve, memory } = watched(name);
    const [alice, bob, { publicKey }] = times(3, () => curve.keygen());
    const long = new Uint8Array(300_000);
    const sealed = new Map(
      [alice, bob].map((one) => [one, curve.encrypt?.(one.secretKey, one.publicKey)]),
    );
    const calls = [
      ({ secretKey }) => curve.getPublicKey(secretKey),
      ({ secretKey }) => curve.sign && unhedged(curve).sign('message', secretKey),
      ({ secretKey }) => curve.sign && unhedged(curve).sign(long, secretKey),
      ({ secretKey }) =>
        curve.sign && unhedged(curve).signEach(times(20, () => ['message', secretKey])),
      ({ secretKey }) =>
        curve
          .signer?.(secretKey)
          .sign('message', name.startsWith('ed') ? {} : { extraEntropy: false }),
      ({ secretKey }) => curve.ecdh?.(secretKey, publicKey),
      ({ secretKey }) => curve.ecdhEach?.(times(20, () => [secretKey, publicKey])),
      (one) => curve.decrypt?.(sealed.get(one), one.secretKey),
      ({ secretKey }) =>
        Object.values(variantCalls(curve, secretKey, publicKey)).map((call) => call()),
    ];
    const after = (one) => calls.map((call) => [call(one), Buffer.from(memory())][1]);
    after(alice);
    const [first, other, again] = [alice, bob, alice].map(after);
    const followsKey = (_, i) =>
      first[i].findIndex((byte, at) => byte !== other[i][at] && byte === again[i][at]);
    expect(calls.map(followsKey)).toEqual(calls.map(() => -1));

    const plaintext = seeded('plaintext').bytes(32);
    curve.encrypt?.(plaintext, publicKey);
    expect(found(memory(), { plaintext: toBigInt(plaintext) })).toEqual([]);
  });
}

describeCurves(['p256'], (subject) => {
  test('a message of 1 GiB signs without growing the memory', () => {
    const { curve, memory } = watched(subject.name);
    const [{ secretKey }] = signers(subject, 1);
    const message = new Uint8Array(2 ** 30);
    message.set(seeded('tail').bytes(100), message.length - 100);
    unhedged(curve).sign('short', secretKey);
    const before = memory().length;
    const signature = unhedged(curve).sign(message, secretKey);
    expect(memory().length).toBe(before);
    expect(signature).toEqual(
      unhedged(curve).sign(digest('sha256', message), secretKey, { prehashed: true }),
    );
  });
});
