// The `hash` of a curve, in the manner of hash.js.
import { sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { type CHash, utf8ToBytes } from '@noble/hashes/utils.js';
import { type Data, encode, toBytes, toHex, unsupported } from './values.js';

/** A message that is being hashed. */
export interface Hasher {
  update(data: Data, encoding?: string): Hasher;
  digest(encoding?: string): string | number[];
}

export type Hash = () => Hasher;

export const HASHES = { sha1, sha224, sha256, sha384, sha512 } satisfies Record<string, CHash>;
export type HashName = keyof typeof HASHES;

/** The hash of this name, as hash.js would give it. */
export function hashOf(name: HashName): Hash {
  const hash = HASHES[name];
  function create(): Hasher {
    const state = hash.create();
    const hasher: Hasher = {
      update(data, encoding) {
        const isText = typeof data === 'string' && encoding !== 'hex';
        state.update(isText ? utf8ToBytes(data) : toBytes(data, encoding));
        return hasher;
      },
      digest: (encoding) => encode(state.digest(), encoding),
    };
    return hasher;
  }
  return Object.assign(create, { outSize: 8 * hash.outputLen, blockSize: 8 * hash.blockLen });
}

/** The name of a hash that a caller gave, known by its digest of nothing. */
export function nameOf(hash: Hash): HashName {
  const digest = toHex(hash().update([]).digest() as number[]);
  const names = Object.keys(HASHES) as HashName[];
  const name = names.find((name) => toHex(HASHES[name](new Uint8Array())) === digest);
  if (name) return name;
  throw unsupported('nonces by a hash other than SHA-1 and SHA-2');
}
