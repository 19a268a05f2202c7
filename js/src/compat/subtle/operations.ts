// Signing and verifying with our keys.
import type { Ed25519 } from '../../api/scheme-types.js';
import type { Curve } from '../../api/types.js';
import type { Bytes } from '../../bytes.js';
import type { CurvecraftError } from '../../errors.js';
import { signWithNonce, verifyByGroup } from '../../group/ecdsa.js';
import { groupOf } from '../../group/index.js';
import { DIGEST_NAMES, digests } from '../../keys/service.js';
import { capitals, hashOf, ownName, refusal } from './arguments.js';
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

/** What `work` gives, unless it finds a public key or a signature invalid. */
export function unlessInvalid<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (/^INVALID_(PUBLIC_KEY|SIGNATURE)$/.test((error as CurvecraftError).code)) return undefined;
    throw error;
  }
}

/** A digest as ECDSA takes it on SM2's curve, whose own `sign` is another scheme. */
const sm2Digest = (hash: string, data: Uint8Array): Uint8Array =>
  digests(data)[DIGEST_NAMES.indexOf(hash.replace('SHA-', 'sha'))].subarray(0, 32);

export function sign(algorithm: unknown, key: Material, data: Uint8Array): Bytes {
  const hash = ownName(algorithm) === 'ECDSA' ? hashOf(algorithm) : undefined;
  requireUse(algorithm, key, 'sign');
  const [curve, secretKey] = [key.curve as Curve, key.secretKey as Uint8Array];
  if (!hash) return (key.curve as Ed25519).sign(data, secretKey);
  if (curve.name !== 'sm2') return curve.sign(data, secretKey, { hash, extraEntropy: true });
  for (const group = groupOf(curve); ; ) {
    const nonce = group.scalars.random();
    const recovered = signWithNonce(group, sm2Digest(hash, data), secretKey, nonce);
    nonce.fill(0);
    if (recovered) return recovered.slice(1);
  }
}

export function verify(
  algorithm: unknown,
  key: Material,
  signature: Uint8Array,
  data: Uint8Array,
): boolean {
  const hash = ownName(algorithm) === 'ECDSA' ? hashOf(algorithm) : undefined;
  requireUse(algorithm, key, 'verify');
  const [curve, { publicKey }] = [key.curve as Curve, key];
  const holds = (): boolean => {
    if (!hash) return (key.curve as Ed25519).verify(signature, data, publicKey);
    if (curve.name !== 'sm2') return curve.verify(signature, data, publicKey, { hash });
    const compact = curve.convertSignature(signature, 'compact', 'compact');
    return verifyByGroup(groupOf(curve), compact, sm2Digest(hash, data), publicKey);
  };
  return unlessInvalid(holds) ?? false;
}
