// elliptic 6's exports.
import { EC } from './ec.js';
import { EDDSA } from './eddsa.js';
import { assert, callable, type Data, encode, refusing, toBytes, toHex } from './values.js';

export { curves } from './presets.js';

/** That of the elliptic whose behaviour this has. */
export const version = '6.6.1';

export const ec = callable(EC);
export const eddsa = callable(EDDSA);

const custom = refusing('custom curves');
export const curve = { base: custom, short: custom, mont: custom, edwards: custom };

export const rand = (length: number): Uint8Array => crypto.getRandomValues(new Uint8Array(length));

export const utils = {
  assert,
  toHex,
  encode,
  toArray: (data?: Data, encoding?: string): number[] => Array.from(toBytes(data || [], encoding)),
  zero2: (digits: string): string => digits.padStart(digits.length === 1 ? 2 : 0, '0'),
  parseBytes: (data: Data): ArrayLike<number> =>
    typeof data === 'string' ? Array.from(toBytes(data, 'hex')) : data,
};
