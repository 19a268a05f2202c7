// The checks that tiny-secp256k1 makes of its arguments.
import { byteLength, isBytes } from '../bytes.js';
import { secp256k1 } from '../curves/secp256k1.js';

type Bound = 'n' | 'p − n';

const bounds: Partial<Record<Bound, number[]>> = {};

/** The error for an argument that is not what it should be. */
export const refusal = (what: string): TypeError => new TypeError(`Expected ${what}`);

export const isOfLength = (value: unknown, length: number): value is Uint8Array =>
  isBytes(value) && byteLength(value) === length;

/** It looks at every byte. */
export function isZero(bytes: Uint8Array): boolean {
  let any = 0;
  for (let i = 0; i < bytes.length; i++) any |= bytes[i];
  return any === 0;
}

function digitsOf(bound: Bound): number[] {
  const { p, n } = secp256k1.params as { p: bigint; n: bigint };
  const value = bound === 'n' ? n : p - n;
  return Array.from({ length: 32 }, (_, i) => Number((value >> BigInt(248 - 8 * i)) & 255n));
}

/** Whether the 32 bytes from `start` on are below a bound. It looks at every byte. */
export function isBelow(bytes: Uint8Array, bound: Bound, start = 0): boolean {
  bounds[bound] ??= digitsOf(bound);
  const digits = bounds[bound];
  let borrow = 0;
  for (let i = 31; i >= 0; i--) borrow = (bytes[start + i] - digits[i] + borrow) >> 8;
  return borrow !== 0;
}

/** A check that gives its argument back. */
const expecting =
  (what: string, length: number, holds: (bytes: Uint8Array) => boolean = () => true) =>
  (value: unknown): Uint8Array => {
    if (isOfLength(value, length) && holds(value)) return value;
    throw refusal(what);
  };

export const expectHash = /* @__PURE__ */ expecting('Hash', 32);
export const expectTweak = /* @__PURE__ */ expecting('Tweak', 32, (k) => isBelow(k, 'n'));
export const expectPrivate = /* @__PURE__ */ expecting(
  'Private',
  32,
  (d) => isBelow(d, 'n') && !isZero(d),
);
export const expectSignature = /* @__PURE__ */ expecting(
  'Signature',
  64,
  (rs) => isBelow(rs, 'n') && isBelow(rs, 'n', 32),
);

export function expectExtra(value: unknown): Uint8Array | undefined {
  if (value === undefined || isOfLength(value, 32)) return value;
  throw refusal('Extra Data (32 bytes)');
}

/** Bytes of a point's length, or of an x alone. Whether they are on the curve is found out later. */
export function expectShape(value: unknown, isXOnly = false): Uint8Array {
  if (isOfLength(value, 32)) return value;
  if (!isXOnly && (isOfLength(value, 33) || isOfLength(value, 65))) return value;
  throw refusal('Point');
}
