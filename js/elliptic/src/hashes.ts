// The `hash` of a curve, in the manner of hash.js.
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { type Data, encode, toBytes, toHex, unsupported } from './values.js';

/** A message that is being hashed. */
export interface Hasher {
  update(data: Data, encoding?: string): Hasher;
  digest(encoding?: string): string | number[];
}

export type Hash = () => Hasher;
export type HashName = 'sha256' | 'sha384' | 'sha512';

function adapt(hash: typeof sha256 | typeof sha384 | typeof sha512): Hash {
  function create(): Hasher {
    const state = hash.create();
    const hasher: Hasher = {
      update(data, encoding) {
        const isText = typeof data === 'string' && encoding !== 'hex';
        state.update(isText ? new TextEncoder().encode(data) : toBytes(data, encoding));
        return hasher;
      },
      digest: (encoding) => encode(state.digest(), encoding),
    };
    return hasher;
  }
  return Object.assign(create, { outSize: 8 * hash.outputLen, blockSize: 8 * hash.blockLen });
}

export const HASHES: Record<HashName, Hash> = {
  sha256: adapt(sha256),
  sha384: adapt(sha384),
  sha512: adapt(sha512),
};

/** The name of a hash that a caller gave, known by its digest of nothing. */
export function nameOf(hash: Hash): HashName {
  const empty = (one: Hash): string => toHex(one().update([]).digest() as number[]);
  const name = (Object.keys(HASHES) as HashName[]).find(
    (name) => empty(HASHES[name]) === empty(hash),
  );
  if (name) return name;
  throw unsupported('nonces by a hash other than SHA-256, SHA-384 and SHA-512');
}
