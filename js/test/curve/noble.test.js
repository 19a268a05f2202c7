// The same bytes as @noble/curves, whose default is the low s on every curve.
import { p256, p384 } from '@noble/curves/nist.js';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { expect, test } from 'vitest';
import { seeded } from '../support/bytes.js';
import { describeCurves } from '../support/curves.js';
import { signers } from '../support/fixtures.js';
import { unhedged } from '../support/unhedged.js';

const PEERS = { secp256k1, p256, p384 };

describeCurves(['secp256k1'], (subject) => {
  test('signs as noble does by default, in every format and hedged', () => {
    const extraEntropy = seeded('noble').bytes(32);
    for (const { secretKey, message } of signers(subject, 16)) {
      for (const options of [
        undefined,
        { format: 'der' },
        { format: 'recovered' },
        { extraEntropy },
      ]) {
        expect(unhedged(subject.curve).sign(message, secretKey, options)).toEqual(
          secp256k1.sign(message, secretKey, options),
        );
      }
    }
  });
});

describeCurves(['secp256k1', 'p256', 'p384'], (subject) => {
  test('recovers the key that noble does, for the right message and for a wrong one', () => {
    const noble = PEERS[subject.name];
    const options = { format: 'recovered', lowS: true };
    for (const { secretKey, message, signature } of signers(subject, 3, options)) {
      expect(signature).toEqual(noble.sign(message, secretKey, options));
      for (const claimed of [message, message.subarray(1)]) {
        expect(subject.curve.recoverPublicKey(signature, claimed, { compressed: true })).toEqual(
          noble.recoverPublicKey(signature, claimed),
        );
      }
    }
  });
});
