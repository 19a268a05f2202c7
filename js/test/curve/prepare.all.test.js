// Prepared keys. The crafted and malformed cases of the other files go through them too.
import { expect, test } from 'vitest';
import { flipBit, times } from '../support/bytes.js';
import { describeEveryCurve } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { signers } from '../support/fixtures.js';

describeEveryCurve((subject) => {
  const { curve } = subject;
  const [alice, bob] = signers(subject, 2);

  // 200 signatures read about every entry of a table whose windows hold 32 or 64.
  test('accepts each of many signatures, and no altered one', () => {
    const prepared = curve.prepare(alice.publicKey);
    const signatures = curve.signEach(times(200, (i) => [`${i}`, alice.secretKey]));
    expect(signatures.filter((signature, i) => !prepared.verify(signature, `${i}`))).toEqual([]);
    expect(prepared.verify(signatures[0], '1')).toBe(false);
    expect(prepared.verify(flipBit(signatures[0], 40), '0')).toBe(false);
    expect(prepared.verify(signatures[0].subarray(1), '0')).toBe(false);
  });

  test('two keys in turn stay apart, and outlive the bytes that they came from', () => {
    const bytes = [
      alice.publicKey.slice(),
      curve.convertPublicKey(bob.publicKey, { compressed: true }),
    ];
    const keys = bytes.map((key) => curve.prepare(key));
    for (const key of bytes) key.fill(0);
    const answers = [alice, bob, alice].map((one) =>
      keys.map((key) => key.verify(one.signature, one.message)),
    );
    expect(answers).toEqual([
      [true, false],
      [false, true],
      [true, false],
    ]);
  });

  test('takes the options of verify', () => {
    const options = { format: 'der', hash: subject.ecdsa ? 'sha224' : 'sm3' };
    const signature = curve.sign('text', alice.secretKey, options);
    const prepared = curve.prepare(alice.publicKey);
    expect([
      prepared.verify(signature, 'text', options),
      prepared.verify(signature, 'text'),
    ]).toEqual([true, false]);
  });

  test('throws once disposed, and leaves its twin alone', () => {
    const [prepared, twin] = times(2, () => curve.prepare(alice.publicKey));
    expect(prepared.verify(alice.signature, alice.message)).toBe(true);
    const dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose');
    prepared[dispose]();
    prepared[dispose]();
    expectError(
      () => prepared.verify(alice.signature, alice.message),
      'INVALID_ARGUMENT',
      /disposed/,
    );
    expect(twin.verify(alice.signature, alice.message)).toBe(true);
  });
});
