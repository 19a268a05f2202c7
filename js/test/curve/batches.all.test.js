// signEach, verifyEach and ecdhEach give what the single calls give, item by item.
import { expect, test } from 'vitest';
import { testIf } from '../support/applies.js';
import { flipBit, seeded, times, toHex } from '../support/bytes.js';
import { describeCurves, describeEveryCurve } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { batchesOf, signers } from '../support/fixtures.js';
import { unhedged } from '../support/unhedged.js';

/** One more than the widest vector, so that there is a full group of lanes and a rest. */
const WIDTH = 9;

describeEveryCurve((subject) => {
  const { curve, ecdsa, recovers } = subject;
  const all = signers(subject, 17);
  const batches = batchesOf(all);
  const secrets = batches.ecdh.map((item) => curve.ecdh(...item));
  const offCurve = flipBit(all[0].publicKey, 8 * all[0].publicKey.length - 8);

  // From 3 to 5 items on, by curve and call, a batch goes into the lanes.
  test.for([0, 1, 2, 3, 4, 5, 7, 9, 17])('a batch of %i', (size) => {
    const first = (list) => list.slice(0, size);
    expect(unhedged(curve).signEach(first(batches.sign))).toEqual(
      first(all).map((one) => one.signature),
    );
    expect(curve.verifyEach(first(batches.verify))).toEqual(times(size, () => true));
    expect(curve.ecdhEach(first(batches.ecdh))).toEqual(first(secrets));
  });

  testIf(recovers)('recoverEach agrees with recoverPublicKey where an r has no point', () => {
    const outcome = (signature) => {
      try {
        return curve.recoverPublicKey(signature, 'm');
      } catch (error) {
        expect(error.code).toBe('INVALID_SIGNATURE');
        return null;
      }
    };
    // About half of all x have a point. The ids 2 and 3 name r + n, which is nearly always too large.
    const signature = curve.sign('m', all[0].secretKey, {
      format: 'recovered',
      extraEntropy: false,
    });
    const signatures = times(48, (i) => signature.with(0, i % 3).with(9, i));
    const expected = signatures.map(outcome);
    expect(curve.recoverEach(signatures.map((one) => [one, 'm']))).toEqual(expected);
    const found = expected.filter(Boolean).length;
    expect(found).toBeGreaterThan(3);
    expect(found).toBeLessThan(30);
  });

  test('options apply to every item', () => {
    const options = ecdsa
      ? { hash: 'sha1', lowS: true, format: recovers ? 'recovered' : 'der' }
      : { id: 'Alice', format: 'der' };
    const hedged = { ...options, extraEntropy: Uint8Array.of(1, 2, 3) };
    const signatures = curve.signEach(batches.sign, hedged);
    expect(signatures).toEqual(batches.sign.map((item) => curve.sign(...item, hedged)));
    const items = batches.verify.slice(0, WIDTH).map((item, i) => item.with(0, signatures[i]));
    expect(curve.verifyEach(items, options)).toEqual(items.map(() => true));
  });

  test('a bad item in any lane spoils itself alone', () => {
    const spoilers = [
      (item) => item.with(2, offCurve),
      (item) => item.with(1, 'another message'),
      (item) => item.with(0, new Uint8Array(item[0].length)),
    ];
    for (const lane of times(WIDTH)) {
      const verify = batches.verify.slice(0, WIDTH);
      // A refused item may never enter a lane, so the wrong message goes everywhere.
      for (const spoil of [spoilers[1], spoilers[2 * (lane % 2)]]) {
        expect(curve.verifyEach(verify.with(lane, spoil(verify[lane])))).toEqual(
          times(WIDTH, (i) => i !== lane),
        );
      }
      const ecdh = batches.ecdh.slice(0, WIDTH).with(lane, [all[lane].secretKey, offCurve]);
      expect(curve.ecdhEach(ecdh)).toEqual(secrets.slice(0, WIDTH).with(lane, null));
    }
  });

  test('a bad secret key in any lane throws, naming its index', () => {
    const zero = new Uint8Array(subject.orderBytes);
    for (const lane of [...times(WIDTH), 16]) {
      const index = new RegExp(`(item|index) ${lane}\\b|\\[${lane}\\]`, 'i');
      expectError(
        () => curve.signEach(batches.sign.with(lane, ['', zero])),
        'INVALID_SECRET_KEY',
        index,
      );
      expectError(
        () => curve.ecdhEach(batches.ecdh.with(lane, [zero, offCurve])),
        'INVALID_SECRET_KEY',
        index,
      );
    }
  });
});

describeCurves(['p256', 'k283'], (subject) => {
  const { curve } = subject;
  const all = signers(subject, 13);
  const batches = batchesOf(all);
  const calls = Object.keys(batches);

  test.for(calls)('%sEach names the index of a wrong type or arity', (call) => {
    const items = batches[call];
    const item = items[11];
    for (const bad of [
      undefined,
      null,
      'ab',
      { ...item },
      [],
      item.slice(0, -1),
      [...item, {}],
      item.with(1, 5),
    ]) {
      expectError(() => curve[`${call}Each`](items.with(11, bad)), 'INVALID_ARGUMENT', /\b11\b/);
    }
    for (const bad of [undefined, null, 'items', new Set(items), item, new Array(3)]) {
      expectError(() => curve[`${call}Each`](bad), 'INVALID_ARGUMENT');
    }
  });

  test.for(calls)('%sEach refuses more than 1,000,000 items without reading one', (call) => {
    expectError(() => curve[`${call}Each`](new Array(1_000_001)), 'LIMIT_EXCEEDED', /1,?000,?000/);
    expectError(() => curve[`${call}Each`](new Array(1_000_000)), 'INVALID_ARGUMENT');
  });

  test('an index counts from the start of a long batch', () => {
    const items = times(3000, () => batches.sign[0]).with(2987, [
      '',
      new Uint8Array(subject.orderBytes),
    ]);
    expectError(() => curve.signEach(items), 'INVALID_SECRET_KEY', /\b2,?987\b/);
  });

  test('messages of very different lengths share a batch', () => {
    const random = seeded('lengths');
    const { secretKey, publicKey } = all[0];
    const messages = [0, 70_000, 1, 20_000, 20_000, 20_000, 20_000, 300_000, 64].map(random.bytes);
    const signatures = unhedged(curve).signEach(messages.map((message) => [message, secretKey]));
    expect(signatures).toEqual(messages.map((message) => unhedged(curve).sign(message, secretKey)));
    const items = messages.map((message, i) => [
      signatures[i],
      i === 7 ? message.subarray(1) : message,
      publicKey,
    ]);
    expect(curve.verifyEach(items)).toEqual(messages.map((_, i) => i !== 7));
  });

  test('a result gives no view of its neighbours', () => {
    for (const secret of curve.ecdhEach(batches.ecdh)) {
      expect(toHex(new Uint8Array(secret.buffer))).toBe(toHex(secret));
    }
  });
});
