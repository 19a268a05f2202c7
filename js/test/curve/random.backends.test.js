// A CSPRNG that fails is an error, never a weak key.
import { expect, onTestFinished, test, vi } from 'vitest';
import { times, toBigInt, toBytes, toHex } from '../support/bytes.js';
import { describeCurves, describeEveryCurve } from '../support/curves.js';
import { signers } from '../support/fixtures.js';
import { freshPackage } from '../support/fresh.js';
import { unhedged } from '../support/unhedged.js';

const FAILURES = {
  throws: () => {
    throw new Error('no entropy');
  },
  'writes nothing': (bytes) => bytes,
  'writes only ones': (bytes) => bytes.fill(255),
};

const unavailable = expect.objectContaining({
  name: 'CurvecraftError',
  code: 'RANDOM_UNAVAILABLE',
});

describeCurves(['p256', 'k283'], (subject) => {
  const [{ secretKey, message, signature }] = signers(subject, 1);

  test.for(Object.keys(FAILURES))('a generator that %s gives no key until it mends', (how) => {
    const curve = freshPackage()[subject.name];
    const spy = vi.spyOn(crypto, 'getRandomValues').mockImplementation(FAILURES[how]);
    for (const _ of times(3)) expect(() => curve.keygen()).toThrow(unavailable);
    spy.mockRestore();
    expect(curve.isValidSecretKey(curve.keygen().secretKey)).toBe(true);
  });

  test('signing fails with it, unless it is not to hedge', async () => {
    const curve = freshPackage()[subject.name];
    vi.spyOn(crypto, 'getRandomValues').mockImplementation(FAILURES.throws);
    expect(() => curve.sign(message, secretKey)).toThrow(unavailable);
    expect(() => curve.signEach([[message, secretKey]])).toThrow(unavailable);
    await expect(curve.signEachAsync([[message, secretKey]])).rejects.toEqual(unavailable);
    if (!subject.binary) expect(unhedged(curve).sign(message, secretKey)).toEqual(signature);
  });

  test('a generator that fails later gives no key twice, and none from stale bytes', () => {
    const curve = freshPackage()[subject.name];
    const keys = [curve.keygen().secretKey];
    vi.spyOn(crypto, 'getRandomValues').mockImplementation(FAILURES.throws);
    let failures = 0;
    while (failures < 3 && keys.length < 10_000) {
      try {
        keys.push(curve.keygen().secretKey);
      } catch (error) {
        expect(error).toEqual(unavailable);
        failures++;
      }
    }
    expect(failures).toBe(3);
    expect(new Set(keys.map(toHex)).size).toBe(keys.length);
  });

  test('a platform with no generator is told so', () => {
    const curve = freshPackage()[subject.name];
    vi.spyOn(globalThis, 'crypto', 'get').mockReturnValue(undefined);
    expect(() => curve.keygen()).toThrow(unavailable);
  });
});

describeEveryCurve(({ curve, orderBits }) => {
  test('a key just below n can be drawn', () => {
    const key = toBytes(curve.params.n - 2n, curve.lengths.secretKey);
    curve.keygen();
    const spy = vi.spyOn(crypto, 'getRandomValues');
    onTestFinished(() => spy.mockRestore());
    spy.mockImplementation((bytes) => bytes.set(times(bytes.length, (i) => key[i % key.length])));
    expect(curve.keygen().secretKey).toEqual(key);
  });

  // With uniform keys, each of these fails by chance less often than once in 2^70 runs.
  test('keys reach both ends of their range, and every bit varies', () => {
    const { n } = curve.params;
    const keys = times(200, () => toBigInt(curve.keygen().secretKey));
    expect(new Set(keys.map((d) => (4n * d) / n)).size).toBe(4);
    const varying = keys.reduce((bits, d) => bits | (d ^ keys[0]), 0n);
    expect(BigInt.asUintN(orderBits - 1, ~varying)).toBe(0n);
  });
});
