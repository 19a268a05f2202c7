// Long lists, and what stands for a curve.

import { defineCurve, edwards448, withMethod } from 'curvecraft/lab';
import { describe, expect, test } from 'vitest';
import { times } from '../support/bytes.js';
import { isBuilt } from '../support/curves.js';
import { expectError } from '../support/errors.js';

describe.runIf(isBuilt('lab'))('the lab', () => {
  const tiny = () => defineCurve({ type: 'prime', p: 17n, a: 2n, b: 2n }).Point;

  test('refuses a list of over 1,000,000 before it reads any of it', () => {
    const [Point, huge] = [tiny(), new Array(4e9)];
    expectError(() => Point.normalize(huge), 'LIMIT_EXCEEDED', /1000000/);
    expectError(() => Point.sum(huge, huge), 'LIMIT_EXCEEDED', /1000000/);
  });

  test('sums and normalises a list that takes several requests', () => {
    const Point = tiny();
    const multiples = times(19, (k) => Point.BASE.multiply(BigInt(k)));
    const points = times(9000, (i) => multiples[i % 19]);
    const total = points.reduce((sum, _, i) => sum + i * i, 0);
    expect(Point.sum(points, times(9000, BigInt)).equals(multiples[total % 19])).toBe(true);
    expect(Point.normalize(points).every((point, i) => point.equals(points[i]))).toBe(true);
  });

  test('finds its own Edwards curves by name, and refuses a revoked proxy', () => {
    expect(withMethod('Edwards448').params).toEqual(edwards448.params);
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    expectError(() => withMethod(proxy), 'INVALID_ARGUMENT');
    expectError(() => withMethod(edwards448, proxy), 'INVALID_ARGUMENT');
  });
});
