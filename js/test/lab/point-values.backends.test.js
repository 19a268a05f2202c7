import { inspect, isDeepStrictEqual } from 'node:util';
import { defineCurve, withMethod } from 'curvecraft/lab';
import { expect, test } from 'vitest';
import { isBuilt } from '../support/curves.js';

test.runIf(isBuilt('lab'))('points are deep-equal by their coordinates, and print them', () => {
  const curve = defineCurve({ type: 'prime', p: 17n, a: 2n, b: 2n, gx: 5n, gy: 1n, n: 19n, h: 1n });
  const G = withMethod(curve, { coordinates: 'affine' }).Point.BASE;
  expect(isDeepStrictEqual(G.double(), G.add(G))).toBe(true);
  expect(isDeepStrictEqual(G, G.double())).toBe(false);
  expect(isDeepStrictEqual(G, G.convert('jacobian'))).toBe(false);
  expect(G).not.toEqual(G.double());
  expect(inspect(G.double())).toBe('Point affine (x = 6, y = 3)');
  expect(`${G.convert('jacobian')}`).toBe('jacobian (X = 5, Y = 1, Z = 1)');
  expect(`${G.multiply(19n)}`).toBe('affine (infinity)');
});
