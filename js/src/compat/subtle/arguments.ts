// WebCrypto's arguments and errors.
import type { Curve, HashName } from '../../api/types.js';
import { classOf } from '../../bytes.js';
import { ed448 } from '../../curves/ed448.js';
import { ed25519 } from '../../curves/ed25519.js';
import { x448 } from '../../curves/x448.js';
import { x25519 } from '../../curves/x25519.js';
import type { FileCurve } from '../../keys/types.js';
import { findCurveName } from '../../names.js';
import { getCurve } from '../../registry.js';
import { viewOf } from '../buffer-source.js';

/** An object whose members have not been checked. */
export type Members = Readonly<Record<string, unknown>>;

const SIGNING = { private: ['sign'], public: ['verify'] } as const;
const DERIVING = { private: ['deriveKey', 'deriveBits'], public: [] } as const;

/** The algorithms that are ours, and the usages of their secret and public keys. */
export const USAGES = {
  ECDSA: SIGNING,
  Ed25519: SIGNING,
  Ed448: SIGNING,
  ECDH: DERIVING,
  X25519: DERIVING,
  X448: DERIVING,
};

/** The algorithms whose name says their curve. */
const FIXED_CURVES = { Ed25519: ed25519, Ed448: ed448, X25519: x25519, X448: x448 };

/** Whether an algorithm signs. The others derive. */
export const isSigning = (name: Name): boolean => USAGES[name] === SIGNING;

export type Name = keyof typeof USAGES;

const ALL_USAGES = [
  'encrypt',
  'decrypt',
  'sign',
  'verify',
  'deriveKey',
  'deriveBits',
  'wrapKey',
  'unwrapKey',
];

/** A `DOMException` with the name `{kind}Error`. */
export function refusal(
  kind: 'Data' | 'InvalidAccess' | 'NotSupported' | 'Operation' | 'Syntax',
  message: string,
): Error {
  const name = `${kind}Error`;
  return typeof DOMException === 'function'
    ? new DOMException(message, name)
    : Object.assign(new Error(message), { name });
}

/** Throws a `DataError` that says `what` is wrong with a key. */
export function expectSound(isSound: unknown, what: string): asserts isSound {
  if (!isSound) throw refusal('Data', `the key data is not valid: ${what}`);
}

/** A member that must be present. */
export function required(algorithm: unknown, member: string): unknown {
  const value =
    typeof algorithm === 'string' && member === 'name'
      ? algorithm
      : (Object(algorithm) as Members)[member];
  if (value === undefined) throw new TypeError(`the algorithm lacks its member ${member}`);
  return value;
}

/** An algorithm's name in capitals. */
export const capitals = (algorithm: unknown): string =>
  `${required(algorithm, 'name')}`.toUpperCase();

/** An algorithm's name, if it is ours. */
export function ownName(algorithm: unknown): Name | undefined {
  const name = capitals(algorithm).replace(/^ED/, 'Ed');
  return Object.hasOwn(USAGES, name) ? (name as Name) : undefined;
}

export function hashOf(algorithm: unknown): HashName {
  const name = capitals(required(algorithm, 'hash'));
  if (/^SHA-(1|256|384|512)$/.test(name)) return name as HashName;
  throw refusal('NotSupported', 'the hash must be SHA-1, SHA-256, SHA-384 or SHA-512');
}

/** The curve with a name that `getCurve` reads, or `K-256`. */
export function findCurve(name: string): Curve | undefined {
  const found = findCurveName(name === 'K-256' ? 'secp256k1' : name);
  return found && getCurve(found);
}

/** What a key is for. */
export interface Purpose {
  readonly name: Name;
  /** As the caller spelt it. */
  readonly namedCurve?: string;
  readonly curve: FileCurve;
}

export function purposeOf(name: Name, algorithm: unknown): Purpose {
  if (name !== 'ECDSA' && name !== 'ECDH') return { name, curve: FIXED_CURVES[name] };
  const namedCurve = `${required(algorithm, 'namedCurve')}`;
  const curve = findCurve(namedCurve);
  if (curve) return { name, namedCurve, curve };
  throw refusal('NotSupported', 'namedCurve names no known curve');
}

/** What the standard calls each of its curves. */
export const STANDARD_NAMES: Readonly<Record<string, string>> = {
  p256: 'P-256',
  p384: 'P-384',
  p521: 'P-521',
  ed25519: 'Ed25519',
  ed448: 'Ed448',
  x25519: 'X25519',
  x448: 'X448',
};

/** Whether the WebCrypto standard has this curve, so that the platform may have it. */
export const isStandard = ({ curve }: Purpose): boolean => curve.name in STANDARD_NAMES;

/** The usages, each once and in the standard's order. */
export function expectUsages(given: unknown): KeyUsage[] {
  if (typeof given !== 'object') throw new TypeError('the usages must be a list');
  const usages = [...(given as Iterable<unknown>)].map((usage) => `${usage}`);
  if (!usages.every((usage) => ALL_USAGES.includes(usage)))
    throw new TypeError('a usage is unknown');
  return ALL_USAGES.filter((usage) => usages.includes(usage)) as KeyUsage[];
}

export function expectFormat(given: unknown): KeyFormat {
  const format = `${given}`;
  if (/^(raw|spki|pkcs8|jwk)$/.test(format)) return format as KeyFormat;
  throw new TypeError('the format must be raw, spki, pkcs8 or jwk');
}

export function expectData(value: unknown, name: string): Uint8Array {
  const bytes = viewOf(value);
  if (bytes && classOf(bytes.buffer) === 'ArrayBuffer') return bytes;
  throw new TypeError(`${name} must be an ArrayBuffer that is not shared, or a view of one`);
}

/** A whole number below `bound`. */
export function expectLength(value: unknown, bound: number): number {
  const length = Math.trunc(Number(value));
  if (length >= 0 && length < bound) return length;
  throw new TypeError(`the member length must be a number from 0 to ${bound - 1}`);
}

/** An algorithm with copies of its bytes. The caller may change its own as soon as a call returns. */
export function snapshot(algorithm: AlgorithmIdentifier): AlgorithmIdentifier {
  if (typeof algorithm !== 'object') return algorithm;
  const copy: Record<string, unknown> = {};
  for (const name of ['name', 'iv', 'additionalData', 'tagLength', 'counter', 'length', 'label']) {
    const value = (Object(algorithm) as Members)[name];
    // Chromium refuses a member that is there but undefined.
    if (value !== undefined) copy[name] = viewOf(value)?.slice() ?? value;
  }
  return copy as unknown as Algorithm;
}
