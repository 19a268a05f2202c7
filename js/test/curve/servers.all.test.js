// The single Async calls, which share batches, and signers.
import * as curvecraft from 'curvecraft';
import { describe, expect, test } from 'vitest';
import { seeded, times } from '../support/bytes.js';
import { describeCurves, isBuilt } from '../support/curves.js';
import { expectError, expectRejection } from '../support/errors.js';
import { signers } from '../support/fixtures.js';

const dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose');
/** Each curve and each scheme of the package that is built. */
const SCHEMES = Object.values(curvecraft).filter((one) => one.keygen && isBuilt(one.name));
const long = seeded('long').bytes(300_000);

/** What a call gives or throws, in a form that can be compared. */
async function outcome(call) {
  try {
    return { result: await call() };
  } catch ({ name, code, reason, index, message }) {
    return { name, code, reason, index, message };
  }
}

/** Starts all the calls at once, and expects each to end as its synchronous twin does. */
async function expectAsSingles(scheme, name, calls) {
  const shared = await Promise.all(
    calls.map((args) => outcome(() => scheme[`${name}Async`](...args))),
  );
  const singles = await Promise.all(calls.map((args) => outcome(() => scheme[name](...args))));
  expect(shared).toEqual(singles);
  expect(singles.some(({ code }) => code) && singles.some(({ result }) => result)).toBe(true);
}

describe.each(SCHEMES.filter((scheme) => scheme.sign))('$name', (scheme) => {
  const [alice, bob] = times(2, () => scheme.keygen());
  const exact = scheme.name.startsWith('ed') ? {} : { extraEntropy: false };
  const more = scheme.params ? { format: 'der' } : {};

  test('signAsync gives each caller what sign would, whatever the others do', () =>
    expectAsSingles(scheme, 'sign', [
      ['a', alice.secretKey, exact],
      ['b', alice.secretKey.subarray(3), exact],
      ['c', bob.secretKey, { ...exact, ...more }],
      [long, bob.secretKey, exact],
      ['d', alice.secretKey.map(() => 0), exact],
      ['\ud800', alice.secretKey, exact],
      ['é'.repeat(5000), bob.secretKey, exact],
    ]));

  test('so does verifyAsync, and that of a prepared key', async () => {
    const [signature, other] = [
      scheme.sign('a', alice.secretKey),
      scheme.sign(long, alice.secretKey, more),
    ];
    await expectAsSingles(scheme, 'verify', [
      [signature, 'a', alice.publicKey],
      [signature, 'a', bob.publicKey],
      [signature, 'a', alice.publicKey.subarray(1)],
      [signature.subarray(1), 'a', alice.publicKey],
      [other, long, alice.publicKey, more],
      [signature, 'a', alice.publicKey],
    ]);
    const prepared = scheme.prepare(alice.publicKey);
    await expectAsSingles(prepared, 'verify', [
      [signature, 'a'],
      [signature, 'b'],
      [other, long, more],
      [signature, 1],
    ]);
    const pending = prepared.verifyAsync(signature, 'a');
    prepared[dispose]();
    expect(await pending).toBe(true);
    await expectRejection(
      () => prepared.verifyAsync(signature, 'a'),
      'INVALID_ARGUMENT',
      /disposed/,
    );
  });

  test('a signer signs as sign does, and nothing that its caller holds can change that', async () => {
    // Enough keys that Schnorr meets both an even and an odd y.
    for (const { secretKey, publicKey } of times(scheme.params ? 1 : 16, () => scheme.keygen())) {
      const expected = ['a', long].map((message) => scheme.sign(message, secretKey, exact));
      const signer = scheme.signer(secretKey);
      expect(signer.publicKey).toEqual(publicKey);
      for (const bytes of [secretKey, signer.publicKey]) bytes.fill(1);
      expect([signer.sign('a', exact), signer.sign(long, exact)]).toEqual(expected);
      const pending = Promise.all([signer.signAsync('a', exact), signer.signAsync(long, exact)]);
      signer[dispose]();
      expect(await pending).toEqual(expected);
      expect(expectError(() => signer.sign('a'), 'INVALID_ARGUMENT').reason).toBe('disposed');
      await expectRejection(() => signer.signAsync('a'), 'INVALID_ARGUMENT', /disposed/);
    }
    expectError(() => scheme.signer(alice.secretKey.subarray(3)), 'INVALID_SECRET_KEY');
  });
});

describe.each(SCHEMES.filter((scheme) => scheme.ecdh))('$name', (scheme) => {
  test('ecdhAsync gives each caller what ecdh would', () => {
    const [alice, bob] = times(2, () => scheme.keygen());
    return expectAsSingles(scheme, 'ecdh', [
      [alice.secretKey, bob.publicKey],
      [alice.secretKey, bob.publicKey.map(() => 0)],
      [bob.secretKey, bob.publicKey, scheme.params && { cofactor: true }],
      [bob.secretKey, bob.publicKey.subarray(1)],
      [bob.secretKey, bob.publicKey],
    ]);
  });
});

describeCurves(['p256'], (subject) => {
  const { curve } = subject;
  const all = signers(subject, 100);

  test('an abort rejects its own calls alone, and inputs are copied at once', async () => {
    const controller = new AbortController();
    const pending = all.map(({ message, secretKey }, i) => {
      const [copy, signal] = [secretKey.slice(), i % 3 ? undefined : controller.signal];
      const promise = curve.signAsync(message, copy, { extraEntropy: false, signal });
      copy.fill(0);
      return promise.catch((reason) => reason);
    });
    controller.abort('enough');
    expect(await Promise.all(pending)).toEqual(
      all.map(({ signature }, i) => (i % 3 ? signature : 'enough')),
    );
    await expect(
      curve.signAsync('a', all[0].secretKey, { signal: controller.signal }),
    ).rejects.toBe('enough');
  });

  test('a call that follows the abort of a whole batch is answered', async () => {
    const [{ signature, message, publicKey }] = all;
    for (let turns = 0; turns < 8; turns++) {
      const controller = new AbortController();
      const dropped = curve.verifyAsync(signature, message, publicKey, {
        signal: controller.signal,
      });
      controller.abort('enough');
      await expect(dropped).rejects.toBe('enough');
      for (const _ of times(turns)) await null;
      expect(await curve.verifyAsync(signature, message, publicKey)).toBe(true);
    }
  });

  test('all the calls on a signal share one listener, which goes with the last', async () => {
    const listeners = new Set();
    let peak = 0;
    const signal = {
      aborted: false,
      addEventListener(_, listener) {
        peak = Math.max(peak, listeners.add(listener).size);
      },
      removeEventListener: (_, listener) => listeners.delete(listener),
    };
    await Promise.all(
      all.flatMap(({ message, secretKey }) => [
        curve.signAsync(message, secretKey, { signal }),
        curve.signEachAsync([[message, secretKey]], { signal }),
      ]),
    );
    expect([peak, listeners.size]).toEqual([1, 0]);
  });

  test('calls that each have other options keep them', async () => {
    const calls = all.map(({ message, secretKey }, i) => [
      message,
      secretKey,
      { extraEntropy: Uint8Array.of(i % 20) },
    ]);
    expect(await Promise.all(calls.map((args) => curve.signAsync(...args)))).toEqual(
      calls.map((args) => curve.sign(...args)),
    );
  });
});

describeCurves(
  ({ binary, ecdsa }) => ecdsa && !binary,
  (subject) => {
    test('recoverEach gives the keys, and null for a bad signature', async () => {
      const { curve } = subject;
      const all = signers(subject, 11, { format: 'recovered' });
      const items = all
        .map(({ signature, message }) => [signature, message])
        .with(4, [new Uint8Array(3), 'a']);
      const keys = (options) =>
        all.map(({ publicKey }) => curve.convertPublicKey(publicKey, options)).with(4, null);
      expect(curve.recoverEach(items)).toEqual(keys());
      expect(await curve.recoverEachAsync(items, { compressed: true })).toEqual(
        keys({ compressed: true }),
      );
      expect(
        expectError(() => curve.recoverEach(items.with(7, [])), 'INVALID_ARGUMENT').index,
      ).toBe(7);
    });
  },
);
