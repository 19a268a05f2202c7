// The Async calls, which depend most on the host's event loop.

export const hex = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** The last signature of a batch, as `signWith` gives one. */
export async function signEach(curve, { secretKey, publicKey } = curve.keygen()) {
  const items = Array.from({ length: 300 }, (_, i) => [`item ${i}`, secretKey]);
  const signatures = await curve.signEachAsync(items, { format: 'der' });
  const last = { message: 'item 299', signature: hex(signatures[299]), publicKey: hex(publicKey) };
  return [{ curve: curve.name, ...last, backend: curve.backend() }];
}

/** Throws unless a timer of 5 ms can stop a batch that takes seconds. */
export async function abortEarly(curve) {
  const { secretKey, publicKey } = curve.keygen();
  const controller = new AbortController();
  const items = Array(50_000).fill([secretKey, publicKey]);
  const pending = curve.ecdhEachAsync(items, { signal: controller.signal });
  setTimeout(() => controller.abort('enough'), 5);
  const outcome = await pending.then(() => 'the batch ran to its end', String);
  if (outcome !== 'enough') throw new Error(outcome);
}
