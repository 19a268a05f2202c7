// Under default options no nonce is used twice, on one curve or on two.
import { schnorr } from 'curvecraft';
import { expect, test } from 'vitest';
import { seeded, times, toBigInt, toBytes, toHex } from '../support/bytes.js';
import { CURVES, describeEveryCurve, isBuilt } from '../support/curves.js';
import { invert } from '../support/model.js';

/** One secret and one digest, which are valid on every curve. */
const d = toBigInt(seeded('one secret').bytes(19));
const digest = seeded('one digest').bytes(32);

/** The nonces k and n − k that a signature of that digest may have been made with. */
function noncesOf({ curve, ecdsa, orderBits, orderBytes }, options) {
  const { n } = curve.params;
  const hash = ecdsa ? 'sha256' : 'sm3';
  const signature = curve.sign(digest, toBytes(d, orderBytes), {
    prehashed: true,
    hash,
    ...options,
  });
  const [r, s] = [0, orderBytes].map((at) => toBigInt(signature.subarray(at, at + orderBytes)));
  const e = toBigInt(digest) >> BigInt(Math.max(0, 256 - orderBits));
  const k = ecdsa ? ((e + r * d) * invert(s, n)) % n : (s * (1n + d) + r * d) % n;
  return [k, n - k];
}

/** The pairs of curves whose nonces begin alike. A shorter nonce may be the start of a longer one. */
function sharingPairs(options) {
  const starts = CURVES.map((subject) =>
    noncesOf(subject, options).map((k) => k >> BigInt(subject.orderBits - 128)),
  );
  return CURVES.flatMap((one, i) =>
    CURVES.slice(0, i)
      .filter((_, j) => starts[i].some((start) => starts[j].includes(start)))
      .map((other) => [other.name, one.name].sort().join(' and ')),
  );
}

test('no two curves share the nonce of one secret and one digest', () => {
  expect(sharingPairs()).toEqual([]);
});

test.runIf(isBuilt('p256') && isBuilt('secp256k1'))(
  'that search finds what RFC 6979 shares',
  () => {
    expect(sharingPairs({ extraEntropy: false })).toContain('p256 and secp256k1');
  },
);

/** How many different signatures all the forms of `sign` give for one message, out of how many. */
async function distinctSignatures(scheme) {
  const { secretKey, publicKey } = scheme.keygen();
  const [signer, items] = [scheme.signer(secretKey), times(9, () => ['same', secretKey])];
  const signatures = [
    ...times(3, () => scheme.sign('same', secretKey)),
    ...times(2, () => signer.sign('same')),
    ...times(2, () => scheme.signEach(items)).flat(),
    ...(await scheme.signEachAsync(items)),
    ...(await Promise.all(items.map((item) => scheme.signAsync(...item)))),
    ...(await Promise.all(items.map(() => signer.signAsync('same')))),
  ];
  expect(scheme.verifyEach(signatures.map((one) => [one, 'same', publicKey]))).not.toContain(false);
  return [new Set(signatures.map(toHex)).size, signatures.length];
}

describeEveryCurve(({ curve, name }) => {
  test('every form of sign hedges, but on secp256k1', async () => {
    const [distinct, count] = await distinctSignatures(curve);
    expect(distinct).toBe(name === 'secp256k1' ? 1 : count);
  });
});

test.runIf(isBuilt('schnorr'))('every form of schnorr.sign hedges, over many draws', async () => {
  const [distinct, count] = await distinctSignatures(schnorr);
  expect(distinct).toBe(count);
  const { secretKey } = schnorr.keygen();
  expect(new Set(times(1000, () => toHex(schnorr.sign('same', secretKey)))).size).toBe(1000);
});
