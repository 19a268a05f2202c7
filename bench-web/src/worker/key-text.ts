// Keys and signatures as a person pastes them.
import { importKeyFor, ready } from 'curvecraft/keys';
import { type CurveId, isTuned, type Scheme } from '../catalogue.js';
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

/** One half of a key pair from hex, or on a named curve from PEM or JWK. */
export async function readKey(
  curve: CurveId | Scheme,
  text: string,
  half: 'secretKey' | 'publicKey',
) {
  if (text.trim() === '') throw new Error('make keys first, or paste one here');
  if (!/-----|^\s*\{/.test(text)) return fromHex(text);
  if (!isTuned(curve)) throw new Error('this curve has no key files, so paste hex');
  const [tuned] = await Promise.all([openCurve(curve), ready()]);
  const key = importKeyFor(tuned, text)[half];
  if (!key) throw new Error('expected a secret key, but this file holds only a public key');
  return key;
}
