// Hexadecimal text as a person pastes it.
import { fromHex } from '@exodus/bytes/hex.js';

/** Hex in either case, with any spaces and colons, and with or without 0x. Errors quote none of it. */
export function readHex(text: string): Uint8Array {
  const digits = text.trim().replace(/^0x|[\s:]/gi, '');
  if (digits === '') throw new Error('this is empty');
  if (/[^\da-f]/i.test(digits)) throw new Error('expected hex, which has only 0–9 and a–f');
  if (digits.length % 2)
    throw new Error(`expected pairs of hex digits, got ${digits.length} digits`);
  return fromHex(digits);
}
