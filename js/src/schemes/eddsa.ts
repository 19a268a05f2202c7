// What Ed25519 and Ed448 share.
import type { EdwardsDomain } from '../api/domain.js';
import type { RawKeyed, RawSigning } from '../api/scheme-types.js';
import type { Message } from '../api/types.js';
import { byteLength, EMPTY, expectBytes } from '../bytes.js';
import * as wire from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { booleanOption, expectChoice, type Options } from '../options.js';
import { expectMessage, textOption } from './arguments.js';
import { type RawKeys, rawKeys } from './raw-keys.js';
import { signatureMembers } from './signatures.js';

const OPTIONS = ['context', 'variant', 'prehashed'];
const LONGEST_CONTEXT = 255;
const DIGEST_LENGTH = 64;

function variantOption(options: Options): wire.Variant {
  const [{ variant }, prehashed] = [options, booleanOption(options, 'prehashed')];
  if (variant !== undefined) {
    expectChoice(variant, 'variant', ['ph']);
    return prehashed ? 'prehashed' : 'ph';
  }
  if (!prehashed) return 'pure';
  const message = "prehashed needs variant: 'ph', since plain EdDSA signs the message itself";
  throw new CurvecraftError('INVALID_ARGUMENT', message);
}

function flavourOf(options: Options): wire.Flavour {
  const { context } = options;
  return {
    variant: variantOption(options),
    context: context === undefined ? EMPTY : textOption(context, 'context', LONGEST_CONTEXT),
  };
}

function message(settings: { flavour: wire.Flavour }, value: unknown): Message {
  if (settings.flavour.variant !== 'prehashed') return expectMessage(settings, value);
  const digest = expectBytes(value, 'a prehashed message');
  const length = byteLength(digest);
  if (length === DIGEST_LENGTH) return digest;
  const why = `a prehashed message must have ${DIGEST_LENGTH} bytes, but has ${length}`;
  throw new CurvecraftError('INVALID_ARGUMENT', why);
}

/** What sets one of the two apart. */
interface Instance {
  /** Another length that a secret key may have. */
  readonly longSecret?: number;
  /** The further options of `verify`. */
  readonly options: readonly string[];
  /** The rules that those ask for. */
  rules(options: Options): wire.Rules;
}

/** The members that both have, and how they handle their keys. */
export function eddsa<Name extends string>(
  domain: EdwardsDomain<Name>,
  instance: Instance,
): [members: RawKeyed<Name> & RawSigning<unknown, unknown>, keys: RawKeys<Name>] {
  const { length } = domain;
  const keys = rawKeys(domain, {
    ...instance,
    length,
    publicKey: wire.EDDSA_PUBLIC_KEY,
    checkPublic: wire.EDDSA_CHECK_PUBLIC,
  });
  const members = {
    ...keys.members,
    lengths: Object.freeze({ secretKey: length, publicKey: length, signature: 2 * length }),
    ...signatureMembers(domain, {
      ...keys,
      sign: {
        operation: wire.EDDSA_SIGN,
        options: OPTIONS,
        settings: (options) => ({ flavour: flavourOf(options) }),
        message,
      },
      verify: {
        operation: wire.EDDSA_VERIFY,
        options: [...instance.options, ...OPTIONS],
        settings: (options) => ({ flavour: flavourOf(options), rules: instance.rules(options) }),
        message,
      },
      derive(secretKey) {
        const publicKey = keys.members.getPublicKey(secretKey);
        return { publicKey, publicHalf: publicKey };
      },
      prepare: (publicKey) => keys.prepareBy(wire.EDDSA_PREPARE, publicKey),
    }),
  };
  return [members, keys];
}
