// Keys as a person pastes them. What goes wrong is told in the page's words, by the library's codes.
import { CurvecraftError } from 'curvecraft';
import { importKeyFor, ready } from 'curvecraft/keys';
import {
  type CurveId,
  isRaced,
  KEY_FORMS,
  RACED,
  type Raced,
  readsKeyFiles,
  type Scheme,
  SMALL,
} from '../catalogue.js';
import { download, JobError } from '../protocol.js';
import { openLab } from './lab.js';
import { hexDigits, readBytes } from './paste.js';
import { openTuned } from './tuned.js';

type Half = 'secretKey' | 'publicKey';

/** How a file begins, and no bare key does. */
const FILE_SIGN = /-----|^\s*[{[]|\b(ssh-|ecdsa-sha2-|did:key:)/;

const WORDS = { secretKey: 'secret', publicKey: 'public' } as const;

/** The error for bytes that are no key of a curve. */
export function invalidKey(half: Half, given: number, usual: number): JobError {
  const invalid = {
    secretKey: 'this secret key is 0, or not below the order of the curve',
    publicKey: 'this public key is not a valid point of the curve',
  };
  const length = `a ${WORDS[half]} key of this curve has ${usual} bytes, but this has ${given}`;
  const isCompressed = half === 'publicKey' && given === (usual + 1) / 2;
  return new JobError(given === usual || isCompressed ? invalid[half] : length, half);
}

/** What `read` gives, or the library's refusal. */
function attempt<T>(read: () => T): T | CurvecraftError {
  try {
    return read();
  } catch (error) {
    if (error instanceof CurvecraftError) return error;
    throw error;
  }
}

/** The error for a file that is of another curve. Finding which takes the code of all the curves. */
async function otherCurve(text: string, options: object, asked: Raced, half: Half) {
  const { importKey } = await download(() => import('./any-key.js'));
  const found = attempt(() => importKey(text, options));
  const name = found instanceof CurvecraftError ? '' : found.curve.name;
  return isRaced(name)
    ? new JobError(`this key is on ${RACED[name]}, not ${RACED[asked]}`, half, name)
    : new JobError('this key is on a curve that the page lacks', half);
}

async function readFile(id: Raced, password: string, text: string, half: Half) {
  const [curve] = await Promise.all([openTuned(id), ready()]);
  const options = password ? { password } : {};
  const file = attempt(() => importKeyFor(curve, text, options));
  if (!(file instanceof CurvecraftError)) {
    if (file[half]) return file[half];
    throw new Error('expected a secret key, but this file holds only a public key');
  }
  if (file.reason === 'password-required')
    throw new Error('this key is encrypted, so give its password above');
  if (file.reason === 'wrong-password') throw new Error('the password does not open this key');
  if (file.code === 'UNKNOWN_CURVE') throw await otherCurve(text, options, id, half);
  if (file.code !== 'INVALID_KEY_FILE' || FILE_SIGN.test(text)) throw file;

  const bytes = readBytes(text, KEY_FORMS.files);
  const bare = attempt(() => importKeyFor(curve, bytes, { raw: WORDS[half] })[half] as Uint8Array);
  if (bare instanceof CurvecraftError) throw invalidKey(half, bytes.length, curve.lengths[half]);
  return bare;
}

/** One half of a key pair, from any text that its box offers. */
export async function readKey(
  { curve, password }: { curve: CurveId | Scheme; password: string },
  text: string,
  half: Half,
): Promise<Uint8Array> {
  if (text.trim() === '') throw new Error('make keys first, or paste one here');
  if (readsKeyFiles(curve)) return readFile(curve, password, text, half);
  const digits = hexDigits(text);
  if (!(curve in SMALL && half === 'secretKey' && digits)) return readBytes(text);
  // A small secret is a number, which nobody pads.
  const { lengths } = await openLab(curve as CurveId);
  return readBytes(digits.padStart(2 * lengths.secretKey, '0'));
}
