// Signatures as other programs give them, which are all public.
import { copyBytes, EMPTY, expectBytes, wrongType } from '../bytes.js';

/** The contents of the value with this tag that `bytes` open with, and what follows it. */
function split(tag: number, bytes: Uint8Array = EMPTY): (Uint8Array | undefined)[] {
  const start = 2 + Math.max(0, bytes[1] - 0x80);
  const digits = bytes.subarray(start > 2 ? 2 : 1, start);
  const end = start + digits.reduce((length, digit) => 256 * length + digit, 0);
  const isWhole = bytes[0] === tag && bytes[1] !== 0x80 && end <= bytes.length;
  return isWhole ? [bytes.subarray(start, end), bytes.subarray(end)] : [];
}

/** The unsigned r and s in DER that may have redundant zeros, no sign bytes, or any form of length. */
function sloppyParts(bytes: Uint8Array): Uint8Array[] | undefined {
  const isIndefinite = bytes[1] === 0x80 && bytes.at(-1) === 0 && bytes.at(-2) === 0;
  const [contents, after] =
    isIndefinite && bytes[0] === 0x30 ? [bytes.subarray(2, -2), EMPTY] : split(0x30, bytes);
  const [r, rest] = split(2, contents);
  const [s, more] = split(2, rest);
  return r && s && after?.length === 0 && more?.length === 0 ? [r, s] : undefined;
}

/** r and s side by side, each in `length` bytes; zeros for one that is too long. Empty if malformed. */
export function toCompact(signature: unknown, isBer: boolean, length: number): Uint8Array {
  const { r, s } = Object(isBer || signature);
  if (!isBer && !r) throw wrongType('signature', 'an object with r and s', signature);
  const parts = isBer
    ? sloppyParts(copyBytes(expectBytes(signature, 'signature')))
    : [expectBytes(r, 'r'), expectBytes(s, 's')].map((part) => copyBytes(part));
  const compact = new Uint8Array(parts ? 2 * length : 0);
  parts?.forEach((part, i) => {
    const tail = part.subarray(-length);
    if (!part.subarray(0, -length).some(Boolean)) compact.set(tail, (i + 1) * length - tail.length);
  });
  return compact;
}
