// Bitcoin's libraries, each of which tests the implementation that it is given.
import { schnorr } from '@noble/curves/secp256k1.js';
import { BIP32Factory } from 'bip32';
import * as bitcoin from 'bitcoinjs-lib';
import * as ecc from 'curvecraft/compat/tiny-secp256k1';
import { ECPairFactory } from 'ecpair';
import { expect, test } from 'vitest';
import { isBuilt } from '../support/curves.js';

test.runIf(isBuilt('secp256k1') && isBuilt('schnorr'))(
  'a derived key signs a Taproot spend',
  () => {
    bitcoin.initEccLib(ecc);
    const account = BIP32Factory(ecc)
      .fromSeed(new Uint8Array(32).fill(1))
      .derivePath("m/86'/0'/0'");
    const child = account.derivePath('0/0');
    expect(account.neutered().derivePath('0/0').publicKey).toEqual(child.publicKey);

    const internalPubkey = bitcoin.toXOnly(child.publicKey);
    const { output: script, pubkey } = bitcoin.payments.p2tr({ internalPubkey });
    const tweak = bitcoin.crypto.taggedHash('TapTweak', internalPubkey);
    const spend = new bitcoin.Psbt()
      .addInput({
        hash: '11'.repeat(32),
        index: 0,
        witnessUtxo: { script, value: 9000n },
        tapInternalKey: internalPubkey,
      })
      .addOutput({ script, value: 8000n })
      .signInput(0, ECPairFactory(ecc).fromPrivateKey(child.privateKey).tweak(tweak))
      .finalizeAllInputs()
      .extractTransaction();
    const signed = spend.hashForWitnessV1(
      0,
      [script],
      [9000n],
      bitcoin.Transaction.SIGHASH_DEFAULT,
    );
    expect(schnorr.verify(spend.ins[0].witness[0], signed, pubkey)).toBe(true);
  },
);
