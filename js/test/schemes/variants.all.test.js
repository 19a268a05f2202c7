// EdDSA's contexts and its `ph` variant on both curves, against RFC 8032 and @noble/curves.
import * as noble448 from '@noble/curves/ed448.js';
import * as noble25519 from '@noble/curves/ed25519.js';
import { sha512 } from '@noble/hashes/sha2.js';
import { shake256 } from '@noble/hashes/sha3.js';
import { ed448, ed25519 } from 'curvecraft';
import { describe, expect, inject, test } from 'vitest';
import { flipBit, fromHex, seeded, times, toHex, utf8 } from '../support/bytes.js';
import { isBuilt } from '../support/curves.js';
import { expectError, expectRejection } from '../support/errors.js';

const vectors = inject('vectors');
const PIECE = 1 << 17;

const SUBJECTS = [
  {
    scheme: ed25519,
    prehash: sha512,
    peerOf({ variant, context }) {
      if (variant) return noble25519.ed25519ph;
      return context?.length ? noble25519.ed25519ctx : noble25519.ed25519;
    },
  },
  {
    scheme: ed448,
    prehash: (message) => shake256(message, { dkLen: 64 }),
    peerOf: ({ variant }) => (variant ? noble448.ed448ph : noble448.ed448),
  },
];

for (const { scheme, prehash, peerOf } of SUBJECTS) {
  describe.runIf(isBuilt(scheme.name))(scheme.name, () => {
    const random = seeded(`${scheme.name} variants`);
    const secretKey = random.bytes(scheme.lengths.secretKey);
    const publicKey = peerOf({}).getPublicKey(secretKey);
    const peerSign = (message, options, key = secretKey) =>
      peerOf(options).sign(message, key, { context: options.context });
    const FLAVOURS = [undefined, 'ph'].flatMap((variant) =>
      [undefined, Uint8Array.of(0), random.bytes(255)].map((context) => ({ variant, context })),
    );

    test.skipIf(vectors === null)('rfc8032.json', () => {
      const cases = vectors.rfc8032.filter(({ curve }) => curve === scheme.name);
      expect(cases).toHaveLength(scheme === ed448 ? 11 : 5);
      for (const one of cases) {
        const [secretKey, message] = [one.secretKey, one.msg].map(fromHex);
        const options = { variant: one.variant || undefined, context: fromHex(one.context) };
        const [publicKey, signature] = [
          scheme.getPublicKey(secretKey),
          scheme.sign(message, secretKey, options),
        ];
        expect([publicKey, signature].map(toHex)).toEqual([one.publicKey, one.signature]);
        expect(scheme.verify(signature, message, publicKey, options)).toBe(true);
      }
    });

    test.each([0, 63, 64, 200, PIECE + 135, 2 * PIECE])(
      'a message of %i bytes, in every flavour and every kind of call',
      async (length) => {
        const [message, signer] = [random.bytes(length), scheme.signer(secretKey)];
        const prepared = scheme.prepare(publicKey);
        for (const options of FLAVOURS) {
          const expected = peerSign(message, options);
          const signatures = [
            scheme.sign(message, secretKey, options),
            signer.sign(message, options),
            await scheme.signAsync(message, secretKey, options),
            await signer.signAsync(message, options),
            ...(await scheme.signEachAsync([[message, secretKey]], options)),
          ];
          expect(signatures).toEqual(signatures.map(() => expected));
          expect([
            scheme.verify(expected, message, publicKey, options),
            prepared.verify(expected, message, options),
            await scheme.verifyAsync(expected, message, publicKey, options),
            await prepared.verifyAsync(expected, message, options),
          ]).toEqual([true, true, true, true]);
          const other = length ? flipBit(message, 8 * length - 1) : 'other';
          expect(scheme.verify(expected, other, publicKey, options)).toBe(false);
        }
      },
    );

    test('batches, in every flavour', () => {
      const items = times(11, (i) => [random.bytes(31 * i), random.bytes(secretKey.length)]);
      for (const options of FLAVOURS) {
        const signatures = scheme.signEach(items, options);
        expect(signatures).toEqual(items.map(([message, key]) => peerSign(message, options, key)));
        const claims = items.map(([message, key], i) => [
          signatures[i],
          i % 3 ? message : 'other',
          scheme.getPublicKey(key),
        ]);
        expect(scheme.verifyEach(claims, options)).toEqual(times(11, (i) => i % 3 > 0));
      }
    });

    test('a signature passes in its own flavour alone, even among calls that wait together', async () => {
      const signatures = await Promise.all(
        FLAVOURS.map((options) => scheme.signAsync('m', secretKey, options)),
      );
      const verdicts = signatures.flatMap((signature) =>
        FLAVOURS.map((options) => scheme.verifyAsync(signature, 'm', publicKey, options)),
      );
      expect(await Promise.all(verdicts)).toEqual(
        FLAVOURS.flatMap((signed) => FLAVOURS.map((checked) => signed === checked)),
      );
    });

    test('a context is the UTF-8 of a string, an empty one is none, and the call keeps a copy', async () => {
      const sign = (context) => scheme.sign('m', secretKey, { context });
      expect(sign('é😀')).toEqual(sign(utf8('é😀')));
      for (const empty of ['', new Uint8Array()]) expect(sign(empty)).toEqual(sign(undefined));
      const context = utf8('context');
      const pending = scheme.signAsync('m', secretKey, { context });
      context.fill(0);
      expect(await pending).toEqual(sign('context'));
    });

    test('a prehashed message is its digest', () => {
      const message = random.bytes(100);
      for (const options of FLAVOURS.filter(({ variant }) => variant)) {
        const [digest, hashed] = [prehash(message), { ...options, prehashed: true }];
        const signature = scheme.sign(digest, secretKey, hashed);
        expect(signature).toEqual(peerSign(message, options));
        expect(scheme.verify(signature, digest, publicKey, hashed)).toBe(true);
        expect(scheme.verify(signature, digest, publicKey, options)).toBe(false);
      }
    });

    test('bad options get a typed error, and the next call works', async () => {
      const [signature, hashed] = [scheme.sign('m', secretKey), { variant: 'ph', prehashed: true }];
      const digest = new Uint8Array(64);
      for (const [message, options, code, why] of [
        ['m', { context: new Uint8Array(256) }, 'LIMIT_EXCEEDED', /255 bytes, but has 256/],
        ['m', { context: 'é'.repeat(128) }, 'LIMIT_EXCEEDED', /255 bytes, but has 256/],
        ['m', { context: 7 }, 'INVALID_ARGUMENT', /context/],
        ['m', { context: null }, 'INVALID_ARGUMENT', /context/],
        ['m', { context: '\ud800' }, 'INVALID_ARGUMENT', /context/],
        ['m', { variant: 'ctx' }, 'INVALID_ARGUMENT', /variant must be one of ph/],
        ['m', { variant: 'prehashed' }, 'INVALID_ARGUMENT', /variant/],
        ['m', { variant: 'ph', prehashed: 1 }, 'INVALID_ARGUMENT', /true or false/],
        ['m', { rules: 'cofactored' }, 'INVALID_ARGUMENT', /rules/],
        [digest, { prehashed: true }, 'INVALID_ARGUMENT', /needs variant: 'ph'/],
        [digest.subarray(32), hashed, 'INVALID_ARGUMENT', /64 bytes, but has 32/],
        ['m'.repeat(64), hashed, 'INVALID_ARGUMENT', /prehashed message/],
      ]) {
        expectError(() => scheme.sign(message, secretKey, options), code, why);
        expectError(() => scheme.verify(signature, message, publicKey, options), code, why);
        await expectRejection(() => scheme.signEachAsync([[message, secretKey]], options), code);
      }
      expect(scheme.verify(signature, 'm', publicKey, { prehashed: false })).toBe(true);
    });
  });
}
