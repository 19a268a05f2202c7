// `curvecraft/group` against the affine law on big integers.
import { p256, schnorr, x25519 } from 'curvecraft';
import { groupOf } from 'curvecraft/group';
import { withMethod } from 'curvecraft/lab';
import { expect, test } from 'vitest';
import { concat, flipBit, seeded, times, toBigInt, toBytes } from '../support/bytes.js';
import { describeCurves, describeEveryCurve } from '../support/curves.js';
import { expectError } from '../support/errors.js';
import { invert } from '../support/model.js';

const INFINITY = Uint8Array.of(0);

function setUp({ curve, name, orderBytes }) {
  const { n } = curve.params;
  const scalar = (k) => toBytes(((k % n) + n) % n, orderBytes);
  // SM2 has no secret key n − 1, so that multiple of G is found as a multiple of −2G.
  const point = (k, options) =>
    (k + 1n) % n === 0n
      ? groupOf(curve).multiply(point(-2n), scalar(invert(2n, n)), options)
      : k % n === 0n
        ? INFINITY
        : curve.getPublicKey(scalar(k), options);
  const random = seeded(`group ${name}`);
  return { n, group: groupOf(curve), scalar, point, draw: () => random.scalar(n), random };
}

describeEveryCurve((subject) => {
  const { n, group, scalar, point, draw, random } = setUp(subject);
  const [a, b] = [draw(), draw()];
  const edges = [0n, 1n, 2n, n - 1n, n - 2n, a];

  test.for([false, true])('multiples, compressed: %s', (compressed) => {
    for (const k of edges) {
      expect(group.multiplyBase(scalar(k), { compressed })).toEqual(point(k, { compressed }));
      const product = group.multiply(point(b, { compressed }), scalar(k), { compressed });
      expect(product).toEqual(point(k * b, { compressed }));
      expect(group.multiply(INFINITY, scalar(k), { compressed })).toEqual(INFINITY);
    }
  });

  test('the law, on points that meet', () => {
    for (const i of [0n, 1n, a]) {
      expect(group.negate(point(i))).toEqual(point(-i));
      for (const j of [0n, i, -i, 2n * i, b]) {
        expect(group.add(point(i), point(j))).toEqual(point(i + j));
        expect(group.subtract(point(i), point(j))).toEqual(point(i - j));
      }
    }
  });

  test.for(['sum', 'sumVartime'])('%s, of terms that meet', (call) => {
    for (const terms of [
      [],
      [[a, 0n]],
      [
        [a, b],
        [a, b],
      ],
      [
        [a, b],
        [-a, b],
      ],
      [
        [a, b],
        [a, -b],
        [0n, a],
      ],
      [
        [a, 6n],
        [3n * a, 2n],
        [b, 0n],
        [2n * a, -3n],
      ],
      times(9, () => [draw(), draw()]),
    ]) {
      const [points, scalars] = [terms.map(([d]) => point(d)), terms.map(([, k]) => scalar(k))];
      const total = terms.reduce((sum, [d, k]) => sum + d * k, 0n);
      expect(group[call](points, scalars)).toEqual(point(total));
      const options = { compressed: true };
      expect(group[call](points, scalars, options)).toEqual(point(total, options));
    }
  });

  test('a sum by buckets, whose points and scalars repeat', () => {
    const multiples = [a, -a, 2n * a, b, 0n, 1n].map((d) => [d, point(d)]);
    const terms = times(220, (i) => [...multiples[i % 6], i % 3 ? draw() : edges[random.index(6)]]);
    const total = terms.reduce((sum, [d, , k]) => sum + d * k, 0n);
    const sum = group.sumVartime(
      terms.map((term) => term[1]),
      terms.map((term) => scalar(term[2])),
    );
    expect(sum).toEqual(point(total));
  });

  test('scalars', () => {
    const { add, subtract, multiply, negate, reduce } = group.scalars;
    for (const i of edges) {
      expect(negate(scalar(i))).toEqual(scalar(-i));
      if (i) expect(group.scalars.invert(scalar(i))).toEqual(scalar(invert(i, n)));
      for (const j of edges) {
        const results = [add, subtract, multiply].map((call) => call(scalar(i), scalar(j)));
        expect(results).toEqual([i + j, i - j, i * j].map(scalar));
      }
    }
    for (const length of [0, 1, subject.orderBytes, 64, 81, 159, 160]) {
      for (const bytes of [random.bytes(length), new Uint8Array(length).fill(255)]) {
        expect(reduce(bytes)).toEqual(scalar(toBigInt(bytes)));
      }
    }
    const drawn = times(100, () => toBigInt(group.scalars.random()));
    expect(new Set(drawn.map((k) => (2n * k) / n))).toEqual(new Set([0n, 1n]));
  });

  test('a bad operand is named, with its index', () => {
    const [p, k, order] = [point(a), scalar(b), toBytes(n, subject.orderBytes)];
    const off = flipBit(p, 8 * p.length - 8);
    for (const bad of [off, p.subarray(1), concat(p, p, p, p, p, p, p), new Uint8Array(0)]) {
      expectError(() => group.add(p, bad), 'INVALID_PUBLIC_KEY', /^q is/);
      expectError(() => group.negate(bad), 'INVALID_PUBLIC_KEY', /^p is/);
      expectError(() => group.multiply(bad, k), 'INVALID_PUBLIC_KEY', /^point is/);
      expectError(() => group.sum([p, bad], [k, k]), 'INVALID_PUBLIC_KEY', /point at index 1/);
    }
    for (const bad of [order, k.subarray(1)]) {
      expectError(() => group.multiplyBase(bad), 'INVALID_SECRET_KEY', /^scalar /);
      expectError(() => group.multiply(INFINITY, bad), 'INVALID_SECRET_KEY');
      expectError(() => group.scalars.add(k, bad), 'INVALID_SECRET_KEY', /^b /);
      expectError(() => group.sumVartime([p, p, p], [k, k, bad]), 'INVALID_SECRET_KEY', /index 2/);
    }
    expectError(() => group.scalars.invert(scalar(0n)), 'INVALID_SECRET_KEY', /zero/);
  });
});

describeCurves(['p256'], (subject) => {
  const { group, scalar, point } = setUp(subject);

  test('sums that take several requests, or several passes', () => {
    const count = 70_000;
    const [points, scalars] = [
      Array(count).fill(point(3n)),
      times(count, (i) => scalar(BigInt(i))),
    ];
    const total = (length) => point(BigInt((3 * length * (length - 1)) / 2));
    expect(group.sumVartime(points, scalars)).toEqual(total(count));
    expect(group.sum(points.slice(0, 600), scalars.slice(0, 600))).toEqual(total(600));
    // A piece that adds up to infinity.
    const zeros = scalars.slice(0, 600).fill(scalar(0n), 0, 599);
    const options = { compressed: true };
    expect(group.sum(points.slice(0, 600), zeros, options)).toEqual(point(3n * 599n, options));
    const bad = points.with(66_000, flipBit(point(3n), 99));
    expectError(() => group.sumVartime(bad, scalars), 'INVALID_PUBLIC_KEY', /index 66000/);
  });

  test('wrong arguments', () => {
    const [p, k] = [point(2n), scalar(2n)];
    for (const curve of ['p256', { ...p256 }, withMethod(p256), undefined]) {
      expectError(() => groupOf(curve), 'INVALID_ARGUMENT', /listCurves/);
    }
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    for (const [curve, message] of [
      [schnorr, /is schnorr, .* groupOf\(secp256k1\)/],
      [x25519, /is x25519, .* groupOf\(ed25519\)/],
      [withMethod(p256), /is a curve of the lab/],
      [{ ...p256 }, /is a copy/],
      [proxy, /is an unreadable object/],
    ]) {
      expectError(() => groupOf(curve), 'INVALID_ARGUMENT', message);
    }
    expect(groupOf(p256)).toBe(group);
    expectError(() => group.multiplyBase(2n), 'INVALID_ARGUMENT', /bigint/);
    expectError(() => group.sum(p, k), 'INVALID_ARGUMENT', /array/);
    expectError(() => group.sum([p], []), 'INVALID_ARGUMENT', /0 for 1/);
    expectError(() => group.sum([p, 'p'], [k, k]), 'INVALID_ARGUMENT', /index 1/);
    expectError(() => group.add(p, p, { compress: true }), 'INVALID_ARGUMENT', /compress/);
    expectError(() => group.scalars.reduce(new Uint8Array(161)), 'LIMIT_EXCEEDED', /160/);
    const many = new Array(1_000_001);
    expectError(() => group.sumVartime(many, many), 'LIMIT_EXCEEDED');
  });
});
