// Every entry point, and each kind of call that depends on the host.
import { p256 } from 'curvecraft';
import { k283 } from 'curvecraft/k283';
import { exportKey, importKeyFor } from 'curvecraft/keys';
import { withMethod } from 'curvecraft/lab';
import { hex, signWith } from './sign.js';

/** Several signatures, as `signWith` gives them. */
export async function signEveryWay() {
  const signed = [signWith(p256), signWith(withMethod(p256, { coordinates: 'projective' }))];
  await k283.ready();
  signed.push(signWith(k283));

  const pem = exportKey({ curve: p256, secretKey: p256.keygen().secretKey });
  const { secretKey, publicKey } = importKeyFor(p256, pem);
  const items = Array.from({ length: 300 }, (_, i) => [`item ${i}`, secretKey]);
  const signatures = await p256.signEachAsync(items, { format: 'der' });
  const last = { message: 'item 299', signature: hex(signatures[299]), publicKey: hex(publicKey) };
  return [...signed, { ...signed[0], ...last }];
}
