import { constants } from 'node:buffer';
import { createHash } from 'node:crypto';
import type { Curve, SignatureFormat } from '../src/api/types.js';
import { CurvecraftError } from '../src/errors.js';
import { explainSignature, importKey } from '../src/keys/index.js';
import type { SigningCurve } from '../src/keys/types.js';
import { usualHash } from '../src/schemes/ecdsa.js';
import { type Call, type Command, choose, UsageError } from './command.js';
import { PASSWORD_NOTE, piecesOf, readKeyFile, readWhole } from './files.js';
import { progress } from './terminal.js';

const HASHES = ['sha1', 'sha224', 'sha256', 'sha384', 'sha512', 'sm3'];
const SHA3 = ['sha3-224', 'sha3-256', 'sha3-384', 'sha3-512'];

/** A message up to this length is kept, so that a failure can be explained. */
const MOST_EXPLAINED = 16 << 20;

/** How a signature is checked. EdDSA has no hash to choose. */
interface Settings {
  readonly format: SignatureFormat;
  readonly hash?: string;
}

/** Whether a signature holds, and the message if it is short enough to explain a failure. */
interface Checked {
  readonly valid: boolean;
  readonly message: Uint8Array | undefined;
}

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

/** Hashes a file piece by piece, and keeps it if it is short. */
async function digestOf(path: string, hash: string): Promise<[Buffer, Buffer | undefined]> {
  const [state, pieces] = [createHash(hash), [] as Buffer[]];
  let length = 0;
  for await (const piece of piecesOf(path)) {
    state.update(piece);
    length += piece.length;
    if (length <= MOST_EXPLAINED) pieces.push(piece);
    else progress(`Read ${Math.round(length / 2 ** 20)} MiB`);
  }
  return [state.digest(), length <= MOST_EXPLAINED ? Buffer.concat(pieces) : undefined];
}

/** Why a signature fails, in the words of this command where one of its options is the remedy. */
function explain(
  curve: SigningCurve,
  [signature, message, publicKey]: [Uint8Array, Uint8Array | undefined, Uint8Array],
  settings: Settings,
): string {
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

async function check(
  curve: SigningCurve,
  [signature, path, publicKey]: [Uint8Array, string, Uint8Array],
  { format, hash }: Settings,
): Promise<Checked> {
  if ('convertSignature' in curve && curve.name !== 'sm2' && hash) {
    const [digest, message] = await digestOf(path, hash);
    const valid = curve.verify(signature, digest, publicKey, { format, prehashed: 'any' });
    return { valid, message };
  }
  // EdDSA and SM2 hash the key with the message, so they take no plain digest.
  const message = await readWhole(path, constants.MAX_LENGTH);
  const valid =
    'convertSignature' in curve
      ? curve.verify(signature, message, publicKey, { format })
      : curve.verify(signature, message, publicKey);
  return { valid, message: message.length <= MOST_EXPLAINED ? message : undefined };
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
    const signature = await readWhole(values.signature);
    const { valid, message } = await check(curve, [signature, operands[0], publicKey], settings);

    const how = [curve.name, settings.hash].filter(Boolean).join(' with ');
    const reason = valid ? undefined : explain(curve, [signature, message, publicKey], settings);
    print(
      `The signature is ${valid ? 'valid' : 'NOT valid'} (${how}).`,
      ...(reason ? [reason] : []),
    );
    return { json: { valid, curve: curve.name, ...settings, reason }, failed: !valid };
  },
};
