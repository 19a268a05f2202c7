import { byteLength, copyBytes, EMPTY, expectBytes, expectText, isBytes } from '../bytes.js';
import { CurvecraftError } from '../errors.js';
import { booleanOption, expectChoice, type Options } from '../options.js';
import { utf8 } from '../wire/frame.js';
import * as wire from '../wire/protocol.js';
import type { Domain } from './domain.js';

/** The options of a call, checked and in the core's terms. They share no bytes with the caller. */
export interface Settings {
  readonly flags: number;
  readonly hash: number;
  readonly format: number;
  readonly id: Uint8Array;
  /** Additional data for nonces, which is wiped after the call; `true` for a fresh draw. */
  readonly entropy: Uint8Array | true;
}

/** The names of the options of `verify`. */
export const VERIFY_OPTIONS = ['hash', 'prehashed', 'format', 'lowS', 'id'];
/** The names of the options of `sign`. */
export const SIGN_OPTIONS = ['hash', 'prehashed', 'format', 'lowS', 'id', 'extraEntropy'];
/** The names of the options of `ecdh`. */
export const ECDH_OPTIONS = ['cofactor'];

/** The most bytes in `id`, whose length in bits must fit two bytes, and in `extraEntropy`. */
const LONGEST_OPTION = 8191;

const SM3 = 5;

/** The error for something that a curve does not do. */
export function unsupported(domain: Domain, what: string): CurvecraftError {
  return new CurvecraftError('UNSUPPORTED', `${domain.name} ${what}`);
}

/** The settings of a call that hashes nothing. */
export function plainSettings(domain: Domain, flags = 0, format: number = wire.COMPACT): Settings {
  return {
    flags: flags | (domain.isSm2 ? wire.SM2 : 0),
    hash: 0,
    format,
    id: EMPTY,
    entropy: EMPTY,
  };
}

/** The flag of the option `compressed`. */
export function compressedFlag(domain: Domain, options: Options): number {
  if (!booleanOption(options, 'compressed')) return 0;
  if (domain.type === 'edwards') throw unsupported(domain, 'has no compressed points');
  return wire.COMPRESSED;
}

/** The settings of ECDH. */
export function ecdhSettings(domain: Domain, options: Options): Settings {
  return plainSettings(domain, booleanOption(options, 'cofactor') ? wire.COFACTOR : 0);
}

/** The number of a signature format that the curve has. */
export function expectFormat(domain: Domain, value: unknown, name: string): number {
  const format = expectChoice(value, name, wire.FORMATS);
  if (domain.type === 'edwards')
    throw unsupported(domain, 'is an Edwards curve, and does not sign');
  if (format === wire.RECOVERED && (domain.type !== 'prime' || domain.isSm2)) {
    throw unsupported(domain, 'has no key recovery, which needs ECDSA on a prime curve');
  }
  return format;
}

function expectHash(domain: Domain, value: unknown): number {
  const { isSm2, orderBits } = domain;
  if (value === undefined) return isSm2 ? SM3 : orderBits <= 283 ? 2 : orderBits <= 409 ? 3 : 4;
  const spelt = typeof value === 'string' && value.toLowerCase().replace(/^(sha|sm)[-_]/, '$1');
  const known = wire.HASHES.find((name) => name === spelt);
  const hash = expectChoice(known ?? value, 'hash', wire.HASHES);
  if (isSm2 && hash !== SM3) throw unsupported(domain, `signs with sm3 only, not with ${known}`);
  return hash;
}

function copyOption(bytes: Uint8Array, name: string): Uint8Array {
  const length = byteLength(bytes);
  if (length <= LONGEST_OPTION) return copyBytes(bytes);
  const message = `${name} may have at most ${LONGEST_OPTION} bytes, but has ${length}`;
  throw new CurvecraftError('LIMIT_EXCEEDED', message);
}

function expectId(domain: Domain, value: unknown, prehashed: boolean): Uint8Array {
  if (value === undefined) return domain.isSm2 ? defaultId() : EMPTY;
  if (!domain.isSm2 || prehashed) {
    const message = domain.isSm2
      ? 'the option id does not go with prehashed, whose digest already covers the ID'
      : `the option id is for sm2 only, not for ${domain.name}`;
    throw new CurvecraftError('INVALID_ARGUMENT', message);
  }
  const id = expectText(value, 'id');
  return copyOption(isBytes(id) ? id : utf8().encode(id), 'id');
}

/** The customary ID, `1234567812345678`. */
function defaultId(): Uint8Array {
  return new Uint8Array(16).map((_, i) => 0x31 + (i % 8));
}

function expectEntropy(value: unknown): Uint8Array | true {
  if (value === undefined || typeof value === 'boolean') return value || EMPTY;
  return copyOption(
    expectBytes(value, 'extraEntropy', 'a boolean or a Uint8Array'),
    'extraEntropy',
  );
}

/** The settings of `wire.SIGN`, `wire.VERIFY` or `wire.RECOVER`. Each option is read once. */
export function signatureSettings(domain: Domain, operation: number, options: Options): Settings {
  const signs = operation === wire.SIGN;
  const recovers = operation === wire.RECOVER;
  const { format: formatName = recovers ? 'recovered' : 'compact' } = options;
  const format = expectFormat(domain, formatName, 'format');
  const hash = expectHash(domain, options.hash);
  const prehashed = booleanOption(options, 'prehashed');
  const lowS = booleanOption(options, 'lowS', signs && domain.lowS);
  if (lowS && domain.isSm2) throw unsupported(domain, 'has no lowS: n − s is no SM2 signature');
  const id = expectId(domain, options.id, prehashed);
  const compressed = recovers ? compressedFlag(domain, options) : 0;
  // Last, so that no error leaves a copy behind.
  const entropy = signs ? expectEntropy(options.extraEntropy) : EMPTY;
  const flags =
    (domain.isSm2 ? wire.SM2 : 0) |
    (prehashed ? wire.PREHASHED : 0) |
    (lowS ? wire.LOW_S : 0) |
    (entropy === true ? wire.NUMBERED : 0) |
    compressed;
  return { flags, hash, format, id, entropy };
}

/** Wipes the copy of `extraEntropy`. */
export function wipeSettings({ entropy }: Settings): void {
  if (entropy !== true && entropy !== EMPTY) entropy.fill(0);
}
