// What ECDSA and SM2 share: the twin of `core/src/scheme/dsa.rs`.
import type { Call, Settings } from '../api/call.js';
import { type Domain, unsupported } from '../api/domain.js';
import type { Caller } from '../api/each.js';
import { run } from '../api/single.js';
import type { Message, PreparedKey } from '../api/types.js';
import { type Bytes, byteLength, expectBytes } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { booleanOption, expectChoice, type Options } from '../options.js';
import { entropySettings, expectMessage } from './arguments.js';
import { CONVERT_KEY, expectSecretKey, pointForm } from './keypair.js';
import { prepared } from './prepare.js';
import { type Rules, signer, verifier } from './signatures.js';

/** The length of each hash's digests, at its number. */
const DIGEST_LENGTHS = [20, 28, 32, 48, 64, 32];

const ANY_HASH = "; pass any other hash's digest with prehashed: 'any'";

export const VERIFY_OPTIONS = ['hash', 'prehashed', 'format', 'lowS', 'id'];

/** What sets ECDSA or SM2 apart. */
export interface Signing {
  readonly sign: number;
  readonly verify: number;
  /** Whether keys can be recovered from its signatures, on a prime curve. */
  readonly recovers: boolean;
  /** The number of its hash, given the one that was asked for, if any. */
  hash(domain: Domain, asked: number | undefined): number;
  /** Its own setting, from the options `lowS` and `id`. */
  setting(domain: Domain, lowS: boolean, id: unknown, prehashed: boolean): Settings[number];
}

/** The number of a signature format that the curve has. */
export function expectFormat(
  domain: Domain,
  signing: Signing,
  value: unknown,
  name: string,
): number {
  const format = expectChoice(value, name, wire.FORMAT_NAMES);
  const { type } = domain.params;
  if (type === 'edwards') throw unsupported(domain, 'is an Edwards curve, and does not sign');
  if (format === wire.FORMAT_RECOVERED && (type !== 'prime' || !signing.recovers)) {
    throw unsupported(domain, 'has no key recovery, which needs ECDSA on a prime curve');
  }
  return format;
}

function expectHash(value: unknown): number | undefined {
  if (value === undefined) return value;
  const spelt = typeof value === 'string' && value.toLowerCase().replace(/^(sha|sm)[-_]/, '$1');
  const known = wire.HASH_NAMES.find((name) => name === spelt);
  return expectChoice(known ?? value, 'hash', wire.HASH_NAMES, ANY_HASH);
}

/** The settings `hash`, `prehashed` and `format`, with which every call on a message begins. */
export function commonSettings(
  domain: Domain,
  signing: Signing,
  options: Options,
  formatName: unknown,
): [number, number, number] {
  const format = expectFormat(domain, signing, formatName, 'format');
  const hash = signing.hash(domain, expectHash(options.hash));
  const { prehashed } = options;
  if (prehashed !== 'any') return [hash, Number(booleanOption({ prehashed }, 'prehashed')), format];
  if (!signing.recovers) throw unsupported(domain, "has no prehashed: 'any', which is ECDSA's");
  return [hash, wire.INPUT_ANY_DIGEST, format];
}

/** A message, or with `prehashed` a digest of the right length. */
export function expectMessageOrDigest(call: Call<unknown>, value: unknown): Message {
  const [hash, prehashed] = call.settings as number[];
  if (!prehashed) return expectMessage(call, value);
  const digest = expectBytes(value, 'a prehashed message');
  const length = byteLength(digest);
  const isAny = prehashed === wire.INPUT_ANY_DIGEST;
  if (isAny ? length >= 16 && length <= 128 : length === DIGEST_LENGTHS[hash]) return digest;
  const wanted = isAny
    ? '16 to 128 bytes'
    : `the ${DIGEST_LENGTHS[hash]} bytes of ${wire.HASH_NAMES[hash]}`;
  const message = `a prehashed message must have ${wanted}, but has ${length}${isAny ? '' : `: set hash to its hash${ANY_HASH}`}`;
  throw new CurvecraftError('INVALID_ARGUMENT', message);
}

function rules(domain: Domain, signing: Signing, signs: boolean): Rules {
  return {
    operation: signs ? signing.sign : signing.verify,
    options: signs ? [...VERIFY_OPTIONS, 'extraEntropy'] : VERIFY_OPTIONS,
    settings(options) {
      const { format: formatName = 'compact' } = options;
      const [hash, prehashed, format] = commonSettings(domain, signing, options, formatName);
      const lowS = booleanOption(options, 'lowS', signs && domain.lowS);
      const settings = [
        hash,
        prehashed,
        format,
        signing.setting(domain, lowS, options.id, prehashed > 0),
      ];
      if (signs) settings.push(...entropySettings(options.extraEntropy));
      return settings;
    },
    message: expectMessageOrDigest,
  };
}

/** Calls of `sign` and of `verify`. */
export function callers(domain: Domain, signing: Signing): [Caller<Bytes>, Caller<boolean>] {
  return [
    signer(domain, rules(domain, signing, true), (value) => expectSecretKey(domain, value)),
    verifier(domain, rules(domain, signing, false), pointForm(domain)),
  ];
}

/** Validates a public key, and builds the table that verifying then uses. */
export function prepare(port: Domain, verifies: Caller<boolean>, publicKey: unknown): PreparedKey {
  const key = run(
    { port, method: CONVERT_KEY, settings: [false], misshapen: pointForm(port) },
    publicKey,
  );
  const method = { ...CONVERT_KEY, operation: wire.DSA_PREPARE };
  return prepared(verifies, key, run({ port, method, settings: [] }, key));
}
