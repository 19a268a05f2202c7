// The way to mock a curve that docs/guides/runtimes.md gives.
jest.mock('curvecraft', () => {
  const actual = jest.requireActual('curvecraft');
  return { ...actual, p256: { ...actual.p256 } };
});
const { p256 } = require('curvecraft');

test('a copy of a curve takes a spy', () => {
  const { secretKey, publicKey } = p256.keygen();
  const signature = p256.sign('m', secretKey);
  jest.spyOn(p256, 'verify').mockReturnValueOnce(false);
  expect([0, 1].map(() => p256.verify(signature, 'm', publicKey))).toEqual([false, true]);
});
