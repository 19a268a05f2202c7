import { createHash } from 'node:crypto';
import type { Source } from '../src/api/call.js';
import type { Curve, SignatureFormat } from '../src/api/types.js';
import { CurvecraftError } from '../src/errors.js';
import { explainSignature, importKey } from '../src/keys/index.js';
import type { SigningCurve } from '../src/keys/types.js';
import { usualHash } from '../src/schemes/ecdsa.js';
import { type Call, type Command, choose, UsageError } from './command.js';
import { PASSWORD_NOTE, readKeyFile, readWhole } from './files.js';
import { MessageFile } from './message-file.js';

const HASHES = ['sha1', 'sha224', 'sha256', 'sha384', 'sha512', 'sm3'];
const SHA3 = ['sha3-224', 'sha3-256', 'sha3-384', 'sha3-512'];

/** How a signature is checked. EdDSA has no hash to choose. */
interface Settings {
  readonly format: SignatureFormat;
  readonly hash?: string;
}

type Arguments = [signature: Uint8Array, file: MessageFile, publicKey: Uint8Array];

/** The hash that a curve's signatures have by default. */
const hashOf = (curve: Curve): string =>
  curve.name === 'sm2' ? 'sm3' : usualHash(curve.params.n.toString(2).length);

/** The settings of a call. `stated` is the hash that the key file names. */
function settingsOf({ values }: Call, curve: SigningCurve, stated?: string): Settings {
  const isEdDsa = !('convertSignature' in curve);
  const formats = isEdDsa ? [] : (['der', 'recovered'] as const);
  const named = values.format?.replace(/^raw$/, 'compact') ?? formats[0] ?? 'compact';
  const format = choose(`format of ${curve.name} called`, ['compact', ...formats], named);
  if (isEdDsa) {
    if (values.hash === undefined) return { format };
    throw new UsageError(`${curve.name} has a hash of its own, so it takes no --hash`);
  }
  const hash = values.hash?.toLowerCase().replace(/^sha-/, 'sha') ?? stated ?? hashOf(curve);
  const hashes = curve.name === 'sm2' ? ['sm3'] : [...HASHES, ...SHA3];
  return { format, hash: choose(`hash of ${curve.name} called`, hashes, hash) };
}

/** Why a signature fails, in the words of this command where one of its options is the remedy. */
function explain(
  curve: SigningCurve,
  [signature, file, publicKey]: Arguments,
  settings: Settings,
): string {
  const message = file.wholeIfShort();
  if (!message) {
    const tried = Object.entries(settings).map(([name, value]) => `--${name} ${value}`);
    return `It is for another file or key, or needs other options than ${tried.join(' ')}.`;
  }
  const { explanation, options } = explainSignature(curve, signature, message, publicKey);
  if (!options || !('convertSignature' in curve)) return explanation;
  const { format = 'compact', hash = hashOf(curve), ...others } = options as Partial<Settings>;
  if (Object.keys(others).length > 0) return explanation;
  const remedies = [
    format !== settings.format && `--format ${format}`,
    hash !== settings.hash && `--hash ${hash}`,
  ];
  return `It verifies with ${remedies.filter(Boolean).join(' ')}.`;
}

function holds(
  curve: SigningCurve,
  [signature, file, publicKey]: Arguments,
  { format, hash }: Settings,
): boolean {
  // EdDSA and SM2 hash the key with the message, so they take the file and no digest of it.
  const message = file as Source as never;
  if (!('convertSignature' in curve) || !hash) return curve.verify(signature, message, publicKey);
  if (curve.name === 'sm2') return curve.verify(signature, message, publicKey, { format });
  const state = createHash(hash);
  for (const piece of file.rest()) state.update(piece);
  return curve.verify(signature, state.digest(), publicKey, { format, prehashed: 'any' });
}

/** `curvecraft verify`. */
export const verify: Command = {
  synopsis: '--key FILE --signature FILE MESSAGE_FILE',
  summary: 'Checks a signature over a file. It exits with 0 if it holds, and else with 1.',
  operands: [1, 1],
  options: {
    'key FILE': 'A public key, a certificate or a secret key',
    'signature FILE': 'The signature, in binary',
    'hash NAME': `${HASHES.join(', ')} or sha3-N. By default the curve's`,
    'format NAME': 'der, compact or recovered. By default der, and compact for EdDSA',
  },
  notes: `One of the files may be - for the standard input. ${PASSWORD_NOTE}`,

  async run(call) {
    const { operands, values, print } = call;
    if (values.key === undefined || values.signature === undefined) {
      throw new UsageError('both --key and --signature are needed');
    }
    if ([values.key, values.signature, ...operands].filter((path) => path === '-').length > 1) {
      throw new UsageError('only one of the files can be the standard input');
    }
    const { curve, publicKey, secretKey, hash } = (await readKeyFile(values.key, importKey)).result;
    secretKey?.fill(0);
    if (!('verify' in curve)) {
      throw new CurvecraftError('UNSUPPORTED', `the key is of ${curve.name}, which does not sign`);
    }
    const settings = settingsOf(call, curve, hash);
    const given: Arguments = [readWhole(values.signature), new MessageFile(operands[0]), publicKey];
    const valid = holds(curve, given, settings);

    const how = [curve.name, settings.hash].filter(Boolean).join(' with ');
    const reason = valid ? undefined : explain(curve, given, settings);
    print(
      `The signature is ${valid ? 'valid' : 'NOT valid'} (${how}).`,
      ...(reason ? [reason] : []),
    );
    return { json: { valid, curve: curve.name, ...settings, reason }, failed: !valid };
  },
};
