const { p256 } = require('curvecraft');
const { exportKey, importKey } = require('curvecraft/keys');

const { secretKey, publicKey } = p256.keygen();

test('it is on the backend that was asked for', () => {
  expect(p256.backend().name).toBe(process.env.CURVECRAFT_BACKEND);
});

test("the README's example, and a key file", () => {
  expect(p256.verify(p256.sign('héllo', secretKey), Buffer.from('héllo'), publicKey)).toBe(true);
  expect(importKey(exportKey({ curve: p256, secretKey })).publicKey).toEqual(publicKey);
});

test('Async calls under fake timers, and after them', async () => {
  const items = Array(200).fill(['m', secretKey]);
  jest.useFakeTimers();
  expect(await p256.signEachAsync(items, { extraEntropy: false })).toEqual(
    p256.signEach(items, { extraEntropy: false }),
  );
  jest.useRealTimers();
  expect(await p256.signEachAsync(items, { extraEntropy: false })).toEqual(
    p256.signEach(items, { extraEntropy: false }),
  );
});
