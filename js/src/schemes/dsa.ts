// What ECDSA and SM2 share: their keys, their options and their messages.
import { type Sec1Domain, unsupported } from '../api/domain.js';
import { ask } from '../api/request.js';
import type { Message } from '../api/types.js';
import { byteLength, expectBytes } from '../bytes.js';
import {
  type Convention,
  DSA_PREPARE,
  type Format,
  HASH_LENGTHS,
  HASH_NAMES,
  type Hash,
} from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { booleanOption, expectChoice, type Options } from '../options.js';
import { expectMessage } from './arguments.js';
import { convertKey, deriveKey, expectSecretKey, pointForm } from './keypair.js';
import type { SignatureScheme } from './signatures.js';

const ANY_HASH = "; pass any other hash's digest with prehashed: 'any'";

export const FORMATS = ['compact', 'der', 'recovered'] as const;
export const VERIFY_OPTIONS = ['hash', 'prehashed', 'format', 'lowS', 'id'];
export const SIGN_OPTIONS = ['hash', 'prehashed', 'format', 'lowS', 'id', 'extraEntropy'];

/** The error of a curve whose signatures do not give their key back. */
export const noRecovery = (domain: Sec1Domain): CurvecraftError =>
  unsupported(domain, 'has no key recovery, which needs ECDSA on a prime curve');

/** A signature format that the curve has. */
export function expectFormat(domain: Sec1Domain, value: unknown, name: string): Format {
  const format = FORMATS[expectChoice(value, name, FORMATS)];
  const { type } = domain.params;
  if (type === 'edwards') throw unsupported(domain, 'is an Edwards curve, and does not sign');
  if (format === 'recovered' && type !== 'prime') throw noRecovery(domain);
  return format;
}

function expectHash(value: unknown): Hash {
  const spelt = typeof value === 'string' && value.toLowerCase().replace(/^(sha|sm)[-_]/, '$1');
  const known = HASH_NAMES.find((name) => name === spelt);
  return HASH_NAMES[expectChoice(known ?? value, 'hash', HASH_NAMES, ANY_HASH)];
}

/** The options `hash`, `prehashed` and `format`. */
export function conventionOptions(
  domain: Sec1Domain,
  { hash, prehashed, format = 'compact' }: Options,
  usualHash: Hash,
): Convention {
  const isDigest = prehashed === 'any' || booleanOption({ prehashed }, 'prehashed');
  return {
    format: expectFormat(domain, format, 'format'),
    hash: hash === undefined ? usualHash : expectHash(hash),
    input: prehashed === 'any' ? 'any-digest' : isDigest ? 'digest' : 'message',
  };
}

/** A message, or with `prehashed` a digest of the right length. */
export function expectMessageOrDigest(
  settings: { convention: Convention },
  value: unknown,
): Message {
  const { hash, input } = settings.convention;
  if (input === 'message') return expectMessage(settings, value);
  const digest = expectBytes(value, 'a prehashed message');
  const length = byteLength(digest);
  const isAny = input === 'any-digest';
  if (isAny ? length >= 16 && length <= 128 : length === HASH_LENGTHS[HASH_NAMES.indexOf(hash)])
    return digest;
  const wanted = isAny
    ? '16 to 128 bytes'
    : `the ${HASH_LENGTHS[HASH_NAMES.indexOf(hash)]} bytes of ${hash}`;
  const message = `a prehashed message must have ${wanted}, but has ${length}${isAny ? '' : `: set hash to its hash${ANY_HASH}`}`;
  throw new CurvecraftError('INVALID_ARGUMENT', message);
}

/** How both schemes handle keys. */
export function dsaKeys(
  domain: Sec1Domain,
): Omit<SignatureScheme<object, object>, 'sign' | 'verify'> {
  return {
    secret: (value) => expectSecretKey(domain, value),
    keyForm: pointForm(domain),
    derive(secretKey) {
      const publicKey = deriveKey(domain, secretKey);
      return { publicKey, publicHalf: publicKey };
    },
    prepare(given) {
      const key = convertKey(domain, given);
      return { key, table: ask(domain, DSA_PREPARE, { publicKey: key }) };
    },
  };
}
