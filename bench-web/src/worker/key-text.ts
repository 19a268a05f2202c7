// Keys and signatures as a person pastes them.

import { fromBase64any } from '@exodus/bytes/base64.js';
import type { Curve } from 'curvecraft';
import { importKeyFor, ready } from 'curvecraft/keys';
import { type CurveId, isTuned, keysOf, RACED, type Raced, type Scheme } from '../catalogue.js';
import { JobError, messageOf } from '../protocol.js';
import { readHex } from './hex.js';
import { openCurve } from './tuned.js';

/** An error's message in the page's words, less any advice that names a function. */
export const forVisitor = (error: unknown) =>
  messageOf(error)
    .replace(/[:;][^:;]*\bimport[A-Z].*/, '')
    .replace(/^(public|secret)Key\b/, 'this $1 key');

/** Hex, base64, or a line of `openssl dgst -hex`. */
export function readSignature(text: string): Uint8Array {
  const bare = text.replace(/^.*\)= /, '').replace(/\s/g, '');
  if (/^(0x)?[\da-f:]*$/i.test(bare)) return readHex(bare);
  try {
    return fromBase64any(bare);
  } catch {
    throw new Error('expected hex or base64');
  }
}

/** One half of a key pair from hex, or from any text that `curvecraft/keys` reads. */
export async function readKey(
  { curve, password }: { curve: CurveId | Scheme; password: string },
  text: string,
  half: 'secretKey' | 'publicKey',
) {
  if (text.trim() === '') throw new Error('make keys first, or paste one here');
  const isHex = /^\s*(0x)?[\da-f\s:]*$/i.test(text);
  if (!isTuned(curve) && curve !== 'ed25519' && curve !== 'x25519') return readHex(text);
  const [holder] = await Promise.all([openCurve(curve), ready()]);
  try {
    const key = importKeyFor(holder as Curve, text, password ? { password } : {})[half];
    if (key) return key;
  } catch (error) {
    const other = otherCurve(messageOf(error), curve);
    if (other)
      throw new JobError(`this key is on ${RACED[other]}, not ${RACED[curve]}`, half, other);
    if (isHex) return readHex(text);
    const isLocked = /password/i.test(messageOf(error));
    if (isLocked)
      throw new Error('this key is encrypted: give its password above, and paste it again');
    throw new Error(forVisitor(error));
  }
  throw new Error('expected a secret key, but this file holds only a public key');
}

/** The curve that an error of the reader names, besides the one that was asked for. */
function otherCurve(message: string, asked: string): Raced | undefined {
  const words = message.split(/\W+/);
  return keysOf(RACED).find((name) => name !== asked && words.includes(name));
}
