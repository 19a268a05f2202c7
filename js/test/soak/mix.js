// A stream of mixed calls, one in ten with bad input, each checked against OpenSSL's answer or
// against the answer that the call gave at the start.
import assert from 'node:assert/strict';
import { getCurve } from 'curvecraft';
import { flipBit, seeded, times } from '../support/bytes.js';
import { FACTS } from '../support/facts.js';
import { signers } from '../support/fixtures.js';
import { nodeEcdh } from '../support/openssl.js';
import { unhedged } from '../support/unhedged.js';
import { schemeCalls } from './schemes.js';

const same = (actual, expected) => assert.equal(Buffer.compare(actual, expected), 0);
const refuses = (call, code) => assert.throws(call, { name: 'CurvecraftError', code });

const GOOD = [
  ({ curve }) => assert(curve.isValidSecretKey(curve.keygen().secretKey)),
  ({ curve, secretKey, publicKey }) => same(curve.getPublicKey(secretKey), publicKey),
  ({ curve, message, secretKey, signature }) =>
    same(unhedged(curve).sign(message, secretKey), signature),
  ({ curve, signature, message, publicKey }) => assert(curve.verify(signature, message, publicKey)),
  ({ prepared, signature, message }) => assert(prepared.verify(signature, message)),
  ({ curve, secretKey, peer, shared }) => same(curve.ecdh(secretKey, peer), shared),
  ({ curve, compressed, publicKey }) => same(curve.convertPublicKey(compressed), publicKey),
  ({ curve, der, signature }) => same(curve.convertSignature(der, 'der', 'compact'), signature),
];

/** Calls that cost many times as much, and come less often. */
const HEAVY = [
  ({ curve, publicKey, signature, message }) =>
    assert(curve.prepare(publicKey).verify(signature, message)),
  ({ curve, message, secretKey, signature }) =>
    same(unhedged(curve).signEach(times(9, () => [message, secretKey]))[8], signature),
  async ({ curve, secretKey, peer, shared }) =>
    same((await curve.ecdhEachAsync(times(9, () => [secretKey, peer])))[8], shared),
  ({ curve, secretKey, publicKey }) => {
    const long = new Uint8Array(100_000);
    assert(curve.verify(curve.sign(long, secretKey, { extraEntropy: true }), long, publicKey));
  },
];

const BAD = [
  ({ curve, message, secretKey }) =>
    refuses(
      () =>
        unhedged(curve).sign(
          message,
          secretKey.map(() => 0),
        ),
      'INVALID_SECRET_KEY',
    ),
  ({ curve, secretKey, offCurve }) =>
    refuses(() => curve.ecdh(secretKey, offCurve), 'INVALID_PUBLIC_KEY'),
  ({ curve, offCurve }) => refuses(() => curve.prepare(offCurve), 'INVALID_PUBLIC_KEY'),
  ({ curve, secretKey }) => refuses(() => curve.sign('\ud800', secretKey), 'INVALID_ARGUMENT'),
  ({ curve, message, secretKey }) =>
    refuses(() => curve.signEach([[message, secretKey], []]), 'INVALID_ARGUMENT'),
  ({ curve, der }) =>
    refuses(() => curve.convertSignature(der.subarray(1), 'der', 'compact'), 'INVALID_SIGNATURE'),
  ({ curve, signature, publicKey }) => assert(!curve.verify(signature, 'forged', publicKey)),
  ({ curve, secretKey, offCurve }) =>
    assert.deepEqual(curve.ecdhEach([[secretKey, offCurve]]), [null]),
];

function casesOf(facts) {
  const curve = getCurve(facts.name);
  return signers({ ...facts, curve }, 3).map((one, i, all) => {
    const theirs = nodeEcdh(facts, one.secretKey);
    const peer = all.at(i - 1).publicKey;
    return {
      ...one,
      curve,
      peer,
      publicKey: theirs.getPublicKey(),
      compressed: theirs.getPublicKey(null, 'compressed'),
      shared: theirs.computeSecret(peer),
      offCurve: flipBit(peer, 8 * peer.length - 8),
      der: curve.convertSignature(one.signature, 'compact', 'der'),
      prepared: curve.prepare(one.publicKey),
    };
  });
}

/** Returns a function that makes some number of calls on these curves. */
export function mixer(names, seed) {
  const random = seeded(seed);
  const pick = (list) => list[random.index(list.length)];
  // Small curves come most often, since a call's size matters less here than the number of calls.
  const cases = FACTS.filter(({ name }) => names.includes(name)).flatMap((facts) => {
    const own = casesOf(facts);
    return times(Math.ceil((600 / facts.fieldBits) ** 3), () => own).flat();
  });
  const others = schemeCalls(names);
  return async (calls) => {
    for (let i = 0; i < calls; i++) {
      const pending = pick(i % 10 === 9 ? BAD : i % 500 === 0 ? HEAVY : GOOD)(pick(cases));
      if (pending) await pending;
      if (i % 20 === 0 && others.length > 0) pick(others)();
    }
  };
}
