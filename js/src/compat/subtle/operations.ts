// Signing and verifying with our keys. Calls that wait at the same time share batches.
import { domains, type Sec1Domain } from '../../api/domain.js';
import type { Ed448, EddsaOptions } from '../../api/scheme-types.js';
import type { Curve, DsaMembers } from '../../api/types.js';
import type { Bytes } from '../../bytes.js';
import type { CurvecraftError } from '../../errors.js';
import { signatures } from '../../schemes/ecdsa.js';
import { capitals, expectData, hashOf, type Members, ownName, refusal } from './arguments.js';
import type { Material } from './key.js';

/** The platform's algorithms for each usage. Another key of theirs is the wrong key, not an unknown algorithm. */
const ALGORITHMS = {
  sign: /^(ECDSA|ED25519|ED448|HMAC|RSA-PSS|RSASSA-PKCS1-V1_5)$/,
  derive: /^(ECDH|X25519|X448|HKDF|PBKDF2)$/,
};

/** Throws unless `key` is for this algorithm and usage. */
export function requireUse(algorithm: unknown, key: Material, usage: KeyUsage): void {
  if (ownName(algorithm) === key.name && key.usages.includes(usage)) return;
  const known = usage.startsWith('derive') ? ALGORITHMS.derive : ALGORITHMS.sign;
  if (!known.test(capitals(algorithm)))
    throw refusal('NotSupported', `this algorithm has no ${usage}`);
  throw refusal('InvalidAccess', `the key is not for this algorithm, or lacks the usage ${usage}`);
}

/** Whether an error says that a public key is not valid. Import checks only those of ECDSA and ECDH. */
export const isOfPublicKey = (error: unknown): boolean =>
  (error as CurvecraftError).code === 'INVALID_PUBLIC_KEY';

let onSm2: DsaMembers | undefined;

/** ECDSA on a key's curve. On SM2's, the curve's own `sign` is another scheme. */
function ecdsaOf({ curve }: Material): DsaMembers {
  if (curve.name !== 'sm2') return curve as Curve;
  onSm2 ??= signatures(domains.get(curve) as Sec1Domain);
  return onSm2;
}

/** Of the two EdDSA algorithms, only Ed448 has a context. */
function contextOf(algorithm: unknown, { name }: Material): EddsaOptions {
  const given = name === 'Ed448' ? (algorithm as Members).context : undefined;
  if (given === undefined) return {};
  const context = expectData(given, 'the member context');
  if (context.length > 255) throw refusal('Operation', 'a context has at most 255 bytes');
  return { context };
}

export function sign(algorithm: unknown, key: Material, data: Uint8Array): Promise<Bytes> {
  const hash = ownName(algorithm) === 'ECDSA' ? hashOf(algorithm) : undefined;
  requireUse(algorithm, key, 'sign');
  const secretKey = key.secretKey as Uint8Array;
  if (hash) return ecdsaOf(key).signAsync(data, secretKey, { hash, extraEntropy: true });
  key.signer ??= (key.curve as Ed448).signer(secretKey);
  return key.signer.signAsync(data, contextOf(algorithm, key));
}

export async function verify(
  algorithm: unknown,
  key: Material,
  signature: Uint8Array,
  data: Uint8Array,
): Promise<boolean> {
  const hash = ownName(algorithm) === 'ECDSA' ? hashOf(algorithm) : undefined;
  requireUse(algorithm, key, 'verify');
  if (hash) return ecdsaOf(key).verifyAsync(signature, data, key.publicKey, { hash });
  try {
    return await (key.curve as Ed448).verifyAsync(
      signature,
      data,
      key.publicKey,
      contextOf(algorithm, key),
    );
  } catch (error) {
    if (isOfPublicKey(error)) return false;
    throw error;
  }
}
