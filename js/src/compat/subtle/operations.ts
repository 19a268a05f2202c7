// Signing, verifying and deriving with our keys.
import type { Ed25519, X25519 } from '../../api/scheme-types.js';
import type { Curve } from '../../api/types.js';
import type { Bytes } from '../../bytes.js';
import type { CurvecraftError } from '../../errors.js';
import { signWithNonce, verifyByGroup } from '../../group/ecdsa.js';
import { groupOf } from '../../group/index.js';
import { DIGEST_NAMES, digests } from '../../keys/service.js';
import { capitals, hashOf, ownName, refusal, required } from './arguments.js';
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
function unlessInvalid<Result>(work: () => Result): Result | undefined {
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
  const [curve, secretKey] = [key.holder as Curve, key.secretKey as Uint8Array];
  if (!hash) return (key.holder as Ed25519).sign(data, secretKey);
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
  const [curve, { publicKey }] = [key.holder as Curve, key];
  const holds = (): boolean => {
    if (!hash) return (key.holder as Ed25519).verify(signature, data, publicKey);
    if (curve.name !== 'sm2') return curve.verify(signature, data, publicKey, { hash });
    const compact = curve.convertSignature(signature, 'compact', 'compact');
    return verifyByGroup(groupOf(curve), compact, sm2Digest(hash, data), publicKey);
  };
  return unlessInvalid(holds) ?? false;
}

/** The first `length` bits of the shared secret, or all of them. */
export function agree(
  key: Material,
  other: Pick<Material, 'name' | 'type' | 'holder' | 'publicKey'>,
  length: number | undefined,
): Bytes {
  if (other.type !== 'public' || other.name !== key.name || other.holder !== key.holder) {
    throw refusal(
      'InvalidAccess',
      'the other key must be public, and of the same algorithm and curve',
    );
  }
  const secret = unlessInvalid(() =>
    (key.holder as X25519).ecdh(key.secretKey as Uint8Array, other.publicKey),
  );
  if (!secret) throw refusal('Operation', 'the public key has small order');
  if (length === undefined || length === 8 * secret.length) return secret;
  const bits = secret.slice(0, Math.ceil(length / 8));
  secret.fill(0);
  if (length > 8 * secret.length) {
    bits.fill(0);
    throw refusal('Operation', `the shared secret has only ${8 * secret.length} bits`);
  }
  if (length % 8) bits[length >> 3] &= 0xff00 >> (length % 8);
  return bits;
}

/** The bits that a derived key of this type takes, unless it takes all. */
export function lengthOf(type: unknown): number | undefined {
  const name = capitals(type);
  if (name === 'HKDF' || name === 'PBKDF2') return undefined;
  if (name === 'HMAC')
    return (type as HmacImportParams).length ?? (/384|512/.test(hashOf(type)) ? 1024 : 512);
  if (!name.startsWith('AES-'))
    throw refusal('NotSupported', 'no key of this algorithm can be derived');
  const length = Number(required(type, 'length'));
  if ([128, 192, 256].includes(length)) return length;
  throw refusal('Operation', 'an AES key has 128, 192 or 256 bits');
}
