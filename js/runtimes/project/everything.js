// Every entry point, and each kind of call that depends on the host.
import { p256 } from 'curvecraft';
import { k283 } from 'curvecraft/k283';
import { exportKey, importKeyFor } from 'curvecraft/keys';
import { withMethod } from 'curvecraft/lab';
import { abortEarly, signEach } from './batches.js';
import { signWith } from './sign.js';

/** Several signatures, as `signWith` gives them. */
export async function signEveryWay() {
  const signed = [signWith(p256), signWith(withMethod(p256, { coordinates: 'projective' }))];
  await k283.ready();
  signed.push(signWith(k283));

  const pem = exportKey({ curve: p256, secretKey: p256.keygen().secretKey });
  await abortEarly(p256);
  return [...signed, ...(await signEach(p256, importKeyFor(p256, pem)))];
}
