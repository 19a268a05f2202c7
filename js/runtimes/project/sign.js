// What an application does with one curve. The tests check the result with node:crypto.
import { p256 } from 'curvecraft';
import { hex } from './batches.js';

/** Signs with a fresh key, and gives what a verifier needs. */
export function signWith(curve) {
  const { secretKey, publicKey } = curve.keygen();
  const message = `signed on ${curve.name}`;
  const signature = hex(curve.sign(message, secretKey, { format: 'der' }));
  return {
    curve: curve.name,
    message,
    signature,
    publicKey: hex(publicKey),
    backend: curve.backend(),
  };
}

/** One signature. */
export const signOnce = async () => [signWith(p256)];
