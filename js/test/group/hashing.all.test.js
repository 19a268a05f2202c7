// RFC 9380, by its vectors and against @noble/curves.
import { groupOf } from 'curvecraft/group';
import { expect, inject, test } from 'vitest';
import { seeded, utf8 } from '../support/bytes.js';
import { describeCurves } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { describeGroups, HASHED } from './peers.js';

const vectors = inject('vectors');

describeGroups(
  HASHED.filter((name) => name !== 'ristretto255'),
  ({ name, group, Point, bytesOf }) => {
    test.runIf(vectors)('the vectors', () => {
      const cases = vectors.rfc9380.filter(({ curve }) => curve === name);
      expect(cases).toHaveLength(10);
      for (const { suite, dst, text, x, y } of cases) {
        const hash = suite.endsWith('_RO_') ? group.hashToCurve : group.encodeToCurve;
        const point = Point.fromAffine({ x: BigInt(`0x${x}`), y: BigInt(`0x${y}`) });
        expect(hash(text, { dst })).toEqual(bytesOf(point));
      }
    });
  },
);

describeGroups(HASHED, ({ name, group, hasher, bytesOf, scalar }) => {
  const random = seeded(`hashing ${name}`);

  function compare(message, dst) {
    const [bytes, options] = [typeof message === 'string' ? utf8(message) : message, { DST: dst }];
    expect(group.hashToCurve(message, { dst })).toEqual(
      bytesOf(hasher.hashToCurve(bytes, options)),
    );
    expect(group.hashToScalar(message, { dst })).toEqual(
      scalar(hasher.hashToScalar(bytes, options)),
    );
    if (name === 'ristretto255') return;
    expect(group.encodeToCurve(message, { dst })).toEqual(
      bytesOf(hasher.encodeToCurve(bytes, options)),
    );
  }

  test('messages and tags of many lengths', () => {
    for (const length of [1, 2, 16, 55, 64, 111, 128, 136, 254, 255, 256, 257, 1000, 8191]) {
      compare(random.bytes(length - 1), random.bytes(length));
    }
  });

  test('messages that take several requests', () => {
    compare(random.bytes(2 ** 17 + 1), utf8('a tag'));
    compare('pässword 🔑'.repeat(7000), utf8('a tag'));
  });

  test('a tag is required, and is text or bytes', () => {
    for (const hash of [group.hashToCurve, group.hashToScalar]) {
      expect(hash('m', { dst: 'tâg' })).toEqual(hash(utf8('m'), { dst: utf8('tâg') }));
      expectError(() => hash('m'), 'INVALID_ARGUMENT', /dst is missing/);
      expectError(() => hash('m', { dst: '' }), 'INVALID_ARGUMENT', /dst is empty/);
      expectError(() => hash('m', { dst: new Uint8Array(0) }), 'INVALID_ARGUMENT', /dst is empty/);
      expectError(() => hash('m', { DST: 'tag' }), 'INVALID_ARGUMENT', /unknown option .*DST/);
      expectError(() => hash('m', { dst: 7 }), 'INVALID_ARGUMENT', /^dst must/);
      expectError(() => hash('m', { dst: 'é'.repeat(4096) }), 'LIMIT_EXCEEDED', /8191/);
      expectError(() => hash('\ud800', { dst: 'tag' }), 'INVALID_ARGUMENT', /surrogate/);
    }
  });
});

describeGroups(['p256'], ({ group, hasher }) => {
  test('compressed', () => {
    const expected = hasher.hashToCurve(utf8('m'), { DST: 'tag' }).toBytes(true);
    expect(group.hashToCurve('m', { dst: 'tag', compressed: true })).toEqual(expected);
    expectError(
      () => group.hashToScalar('m', { dst: 'tag', compressed: true }),
      'INVALID_ARGUMENT',
    );
  });
});

describeGroups(['ristretto255'], ({ group }) => {
  test('there is no encodeToCurve', () => {
    expectError(() => group.encodeToCurve('m', { dst: 'tag' }), 'UNSUPPORTED', /ristretto255/);
  });
});

describeCurves(['p224', 'sm2', 'k163'], ({ curve }) => {
  test.for(['hashToCurve', 'encodeToCurve', 'hashToScalar'])('there is no %s', (call) => {
    const hash = () => groupOf(curve)[call]('m', { dst: 'tag' });
    expect(expectError(hash, 'UNSUPPORTED', curve.name).reason).toBe('no-suite');
  });
});
