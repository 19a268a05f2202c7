// Keys and signatures as a person pastes them.
import type { Curve } from 'curvecraft';
import { importKeyFor, ready } from 'curvecraft/keys';
import { type CurveId, isTuned, keysOf, RACED, type Raced, type Scheme } from '../catalogue.js';
import { JobError, messageOf } from '../protocol.js';
import { fromBase64url } from './base64.js';
import { openCurve } from './tuned.js';

/** Bytes as lower-case hex. */
export const toHex = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** Hex in either case, with any spaces and colons, and with or without 0x. Errors quote none of it. */
export function fromHex(text: string): Uint8Array {
  const digits = text.trim().replace(/^0x|[\s:]/gi, '');
  if (digits === '') throw new Error('this is empty');
  if (/[^\da-f]/i.test(digits)) throw new Error('expected hex, which has only 0–9 and a–f');
  if (digits.length % 2)
    throw new Error(`expected pairs of hex digits, got ${digits.length} digits`);
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** Hex, base64, or a line of `openssl dgst -hex`. */
export function readSignature(text: string): Uint8Array {
  const bare = text.replace(/^.*\)= /, '').replace(/\s/g, '');
  if (/^(0x)?[\da-f:]*$/i.test(bare)) return fromHex(bare);
  try {
    return fromBase64url(bare);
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
  if (!isTuned(curve) && curve !== 'ed25519' && curve !== 'x25519') return fromHex(text);
  const [holder] = await Promise.all([openCurve(curve), ready()]);
  try {
    const key = importKeyFor(holder as Curve, text, password ? { password } : {})[half];
    if (key) return key;
  } catch (error) {
    const other = otherCurve(messageOf(error), curve);
    if (other)
      throw new JobError(`this key is on ${RACED[other]}, not ${RACED[curve]}`, half, other);
    if (isHex) return fromHex(text);
    // A visitor cannot follow advice that names a function or an option.
    const isLocked = /password/i.test(messageOf(error));
    if (isLocked)
      throw new Error('this key is encrypted: give its password above, and paste it again');
    throw new Error(messageOf(error).replace(/[:;][^:;]*\bimport[A-Z].*/, ''));
  }
  throw new Error('expected a secret key, but this file holds only a public key');
}

/** The curve that an error of the reader names, besides the one that was asked for. */
function otherCurve(message: string, asked: string): Raced | undefined {
  const words = message.split(/\W+/);
  return keysOf(RACED).find((name) => name !== asked && words.includes(name));
}
