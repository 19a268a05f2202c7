// Shared secrets. Either key of an exchange may be ours or the platform's.
import type { X25519 } from '../../api/scheme-types.js';
import type { Bytes } from '../../bytes.js';
import {
  capitals,
  expectLength,
  hashOf,
  isSigning,
  type Members,
  ownName,
  purposeOf,
  refusal,
  required,
} from './arguments.js';
import { type Material, materialOf } from './key.js';
import { isOfPublicKey, requireUse } from './operations.js';
import { platform, platformCopy } from './platform.js';

/** The other party's key, if the algorithm is an exchange of ours. */
function otherKeyOf(algorithm: unknown): CryptoKey | undefined {
  const name = ownName(algorithm);
  if (!name || isSigning(name)) return undefined;
  return expectKey(required(algorithm, 'public'), 'the member public');
}

function expectKey(value: unknown, name: string): CryptoKey {
  if ((value as CryptoKey | null)?.algorithm) return value as CryptoKey;
  throw new TypeError(`${name} must be a CryptoKey`);
}

/** Whether a key of the platform's has the algorithm and the curve of one of ours. */
const isAlike = ({ name, curve }: Material, { algorithm }: CryptoKey): boolean =>
  algorithm.name === name && purposeOf(name, algorithm).curve === curve;

const mismatch = (): Error =>
  refusal('InvalidAccess', 'the other key must be public, and of the same algorithm and curve');

async function ecdh({ curve, secretKey }: Material, publicKey: Uint8Array): Promise<Bytes> {
  try {
    return await (curve as X25519).ecdhAsync(secretKey as Uint8Array, publicKey);
  } catch (error) {
    throw isOfPublicKey(error) ? refusal('Operation', 'the public key has small order') : error;
  }
}

/** The platform gives the bytes of its public key, or else it computes the secret itself. */
async function agreeWithTheirs(key: Material, other: CryptoKey): Promise<Bytes> {
  if (other.type !== 'public' || !isAlike(key, other)) throw mismatch();
  if (other.extractable) return ecdh(key, new Uint8Array(await platform().exportKey('raw', other)));
  const copy = await platformCopy(key, ['deriveBits']);
  const length = (key.curve as X25519).lengths.sharedSecret;
  const exchange = { name: key.name, public: other };
  return new Uint8Array(await platform().deriveBits(exchange, copy, 8 * length));
}

/** The first `length` bits of `secret`, which is given up, or all of them. */
function firstBits(secret: Bytes, length: number | undefined): Bytes {
  if (length === undefined || length === 8 * secret.length) return secret;
  const bits = length < 8 * secret.length ? secret.slice(0, Math.ceil(length / 8)) : undefined;
  secret.fill(0);
  if (!bits) throw refusal('Operation', `the shared secret has only ${8 * secret.length} bits`);
  if (length % 8) bits[length >> 3] &= 0xff00 >> (length % 8);
  return bits;
}

/** The bits that a private key of ours shares with the key in `algorithm`. */
export async function derive(
  algorithm: unknown,
  key: Material,
  usage: KeyUsage,
  length: number | undefined,
): Promise<Bytes> {
  const other = otherKeyOf(algorithm);
  requireUse(algorithm, key, usage);
  const ours = materialOf(other);
  if (!ours) return firstBits(await agreeWithTheirs(key, other as CryptoKey), length);
  if (ours.type !== 'public' || ours.name !== key.name || ours.curve !== key.curve) {
    throw mismatch();
  }
  return firstBits(await ecdh(key, ours.publicKey), length);
}

/** Lets the platform derive with its own `key`. It gets a copy of a public key that is ours. */
export function deriveOnPlatform<Result>(
  algorithm: AlgorithmIdentifier,
  key: CryptoKey,
  run: (algorithm: AlgorithmIdentifier) => Promise<Result>,
): Promise<Result> {
  const other = materialOf(otherKeyOf(algorithm));
  if (!other) return run(algorithm);
  const name = `${required(algorithm, 'name')}`;
  if (other.type !== 'public' || !isAlike(other, expectKey(key, 'baseKey'))) throw mismatch();
  return platformCopy(other, []).then((copy) => run({ name, public: copy } as Algorithm));
}

/** The bits that a derived key of this type takes, unless it takes all. */
export function lengthOf(type: unknown): number | undefined {
  const name = capitals(type);
  if (name === 'HKDF' || name === 'PBKDF2') return undefined;
  if (name === 'HMAC') {
    const [hash, { length }] = [hashOf(type), type as Members];
    if (length === undefined) return /384|512/.test(hash) ? 1024 : 512;
    return expectLength(length, 2 ** 32);
  }
  if (!/^AES-(CBC|CTR|GCM|KW|OCB)$/.test(name)) {
    throw refusal('NotSupported', 'no key of this algorithm can be derived');
  }
  const length = expectLength(required(type, 'length'), 2 ** 16);
  if ([128, 192, 256].includes(length)) return length;
  throw refusal('Operation', 'an AES key has 128, 192 or 256 bits');
}
