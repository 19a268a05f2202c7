// Every method on every curve, against the tuned path.
import { listMethods, withMethod } from 'curvecraft/lab';
import { expect, it } from 'vitest';
import { concat, flipBit, seeded, times, toBytes } from '../support/bytes.js';
import { describeCurves, describeEveryCurve } from '../support/curves.js';
import { unhedged } from '../support/unhedged.js';
import { describeLab, outcome } from './support.js';

/** Checks all the schemes on a lab curve, whose work `tuned` has done once. */
function checker(tuned) {
  const random = seeded(tuned.name);
  const key = () => toBytes(random.scalar(tuned.params.n), tuned.lengths.secretKey);
  const [secretKey, other] = [key(), key()];
  const publicKey = tuned.getPublicKey(secretKey);
  const [signature, shared] = [
    unhedged(tuned).sign('lab', secretKey),
    tuned.ecdh(other, publicKey),
  ];
  return (method) => {
    const [curve, note] = [withMethod(tuned, method), JSON.stringify(method)];
    expect(curve.sign('lab', secretKey), note).toEqual(signature);
    expect(curve.verify(signature, 'lab', publicKey), note).toBe(true);
    expect(curve.ecdh(other, publicKey), note).toEqual(shared);
  };
}

describeLab('withMethod', () => {
  describeEveryCurve(({ curve: tuned, name, binary }) => {
    const methods = listMethods(tuned);
    // Narrow rows keep the largest tables quick to build.
    const narrow = (method) =>
      method.multiplier === 'booth-table' ? { ...method, window: 3 } : method;

    it('gives the same bytes by every pair of coordinates and multiplier', () => {
      const isKoblitz = /^k\d|^sect239k1/.test(name);
      const multipliers = isKoblitz || name === 'secp256k1' ? 14 : 13;
      expect(methods).toHaveLength(binary ? 5 * multipliers : 8 * multipliers + 1);
      methods.map(narrow).forEach(checker(tuned));
    });

    it('and on every other field, randomised or not', () => {
      // A short key keeps the slow fields quick. The next test has full ones.
      const secretKey = toBytes(0xb5e3_97d1n, tuned.lengths.secretKey);
      const publicKey = tuned.getPublicKey(secretKey);
      const fields = ['tuned', 'portable', ...(binary ? ['lookup-table', 'pipelined'] : [])];
      for (const method of methods.map(narrow)) {
        for (const field of fields) {
          for (const randomize of method.coordinates === 'affine' ? [false] : [false, true]) {
            const curve = withMethod(tuned, { ...method, field, randomize });
            expect(`${curve.getPublicKey(secretKey)}`, JSON.stringify(curve.method)).toBe(
              `${publicKey}`,
            );
          }
        }
      }
    });

    it('and with each option', () => {
      const king = { coordinates: 'lopez-dahab', multiplier: 'naf', field: 'pipelined' };
      const options = [
        { field: 'portable', randomize: true, squaring: 'product' },
        { multiplier: 'split-wnaf', storeFor: 'generator', flipAccumulator: true },
        ...(binary
          ? [
              {
                ...king,
                constantTables: 6,
                pointTables: true,
                handOver: true,
                squaring: 'even-odd',
              },
            ]
          : [
              {
                multiplier: 'booth-table',
                storeFor: 'generator',
                scanTables: true,
                inversion: 'fermat',
              },
            ]),
      ];
      options.forEach(checker(tuned));
    });

    it('and with compiled formulas, special sums included', () => {
      const systems = binary
        ? ['lambda', 'lopez-dahab']
        : ['projective', 'jacobian', 'chudnovsky', 'modified-jacobian', 'mixed'];
      const options = systems.flatMap((coordinates) =>
        (coordinates === 'lopez-dahab' ? ['ladder'] : ['wnaf', 'double-add']).map((multiplier) => ({
          coordinates,
          multiplier,
          compiled: true,
        })),
      );
      for (const reduction of name === 'p256' ? ['general', 'friendly', 'shaped'] : [])
        options.push({ reduction, squaring: 'product', compiled: true });
      for (const method of options) {
        const curve = withMethod(tuned, method);
        expect(curve.backend().kernels.includes('compiled')).toBe(
          Boolean(binary) || /^p\d+$/.test(name),
        );
        checker(tuned)(method);
        const p = curve.Point.BASE.triple();
        expect(p.add(p).equals(p.double())).toBe(true);
        // On a binary curve, the point with x = 0 has order 2.
        for (const two of binary
          ? [curve.Point.fromBytes(concat([2], toBytes(0n, tuned.lengths.sharedSecret)))]
          : [])
          expect(
            p.add(two).add(p.negate()).negate().equals(two) &&
              two.double().equals(curve.Point.ZERO),
          ).toBe(true);
        expect(p.add(p.negate()).equals(curve.Point.ZERO)).toBe(true);
      }
    });

    it('validates as the tuned path does', () => {
      const { lengths, params } = tuned;
      const curve = withMethod(name);
      expect([curve.params, curve.lengths]).toEqual([params, lengths]);
      const { secretKey, publicKey } = curve.keygen();
      expect(publicKey).toEqual(tuned.getPublicKey(secretKey));

      // Small x give points of every order, and some give none.
      const keys = times(24, (i) =>
        concat([2 + (i % 2)], toBytes(BigInt(i >> 1), lengths.sharedSecret)),
      );
      keys.push(
        flipBit(publicKey, 9),
        publicKey.subarray(1),
        Uint8Array.of(0),
        publicKey.map((byte, i) => (i ? 255 : byte)),
      );
      keys.push(...[6, 7].map((prefix) => concat([prefix], publicKey.subarray(1))));
      const onCurve = keys.flatMap(
        (key) => outcome(() => [curve.Point.fromBytes(key).toBytes()])[0] ?? [],
      );
      const signature = unhedged(tuned).sign('lab', secretKey);
      const calls = [
        ...[...keys, ...onCurve].map(
          (key) => (on) =>
            on.convertPublicKey(key, { compressed: key.length > lengths.compressedPublicKey }),
        ),
        (on) => on.ecdh(secretKey, publicKey, { cofactor: true }),
        (on) => on.getPublicKey(toBytes(params.n, lengths.secretKey)),
        (on) => on.verify(flipBit(signature, 70), 'lab', publicKey),
        (on) => unhedged(on).sign('lab'.repeat(20_000), secretKey, { format: 'der' }),
        (on) =>
          on.recoverPublicKey(unhedged(on).sign('lab', secretKey, { format: 'recovered' }), 'lab'),
      ];
      for (const call of calls)
        expect(outcome(() => call(curve))).toEqual(outcome(() => call(tuned)));
    });
  });

  describeCurves(['p256', 'secp256k1', 'sm2', 'k283', 'wtls5'], ({ curve: tuned }) => {
    const windowed = ['wnaf', 'booth', 'booth-table', 'split-wnaf', 'tnaf', 'comb', 'glv'];
    const methods = listMethods(tuned).filter(
      ({ coordinates, multiplier }) => coordinates === 'jacobian' && windowed.includes(multiplier),
    );

    it('takes every window', () => {
      methods
        .flatMap((method) => times(7, (i) => ({ ...method, window: i + 2 })))
        .forEach(checker(tuned));
    });

    it('adds equal points where a scalar near n makes it', () => {
      for (const curve of [...methods, { multiplier: 'naf' }, ...listMethods(tuned).slice(-1)].map(
        (method) => withMethod(tuned, method),
      )) {
        for (const below of [...(tuned.name === 'sm2' ? [] : [1n]), 2n, 3n, 6n, 14n, 30n]) {
          const secretKey = toBytes(tuned.params.n - below, tuned.lengths.secretKey);
          expect(curve.getPublicKey(secretKey)).toEqual(tuned.getPublicKey(secretKey));
        }
      }
    });
  });

  describeCurves(['p256'], ({ curve: tuned }) => {
    it("has each of Gueron and Krasnov's reductions and their chain", () => {
      for (const reduction of ['general', 'friendly', 'shaped']) {
        ['tuned', 'portable']
          .map((field) => ({ field, reduction, inversion: 'chain' }))
          .forEach(checker(tuned));
      }
      checker(tuned)({ coordinates: 'xyzz', inversion: 'chain' });
    });
  });
});
