// Bytes as a person pastes them. Errors quote none of the text.
import { fromBase64any } from '@exodus/bytes/base64.js';
import { fromHex } from '@exodus/bytes/hex.js';

/** The digits of hex in either case, with any spaces and colons, and with or without 0x. */
export function hexDigits(text: string): string | undefined {
  const digits = text.trim().replace(/^0x|[\s:]/gi, '');
  return /^[\da-f]*$/i.test(digits) ? digits : undefined;
}

/** Hex, or else base64. `forms` names what is expected, for the error. */
export function readBytes(text: string, forms = 'hex or base64'): Uint8Array {
  const digits = hexDigits(text);
  if (digits === '') throw new Error('this is empty');
  if (digits && digits.length % 2)
    throw new Error(`expected pairs of hex digits, got ${digits.length} digits`);
  try {
    return digits ? fromHex(digits) : fromBase64any(text.replace(/\s/g, ''));
  } catch {
    throw new Error(`expected ${forms}`);
  }
}

/** The same, or a line of `openssl dgst -hex`. */
export const readSignature = (text: string) => readBytes(text.replace(/^.*\)= /, ''));
