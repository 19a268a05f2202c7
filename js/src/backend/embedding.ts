// A module is embedded as ASCII text in which each number below 256 has one spelling: a digit in
// base 86, after a mark for each further 86. Unlike base64 this keeps repeated bytes as repeated
// text, which gzip needs. The first 256 numbers list the bytes, the commonest first, and the rest
// are places in that list, so that few need a mark. `scripts/build/embedding.js` writes it.

const BASE = 86;
/** The code of `(`, the digit 0. */
const ZERO = 40;
/** `%` adds 86 to the digit that follows, and `&` 172. */
const MARK = 36;

/** The bytes that `text` embeds. */
export function extract(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const value = code < ZERO ? (code - MARK) * BASE + text.charCodeAt(++i) - ZERO : code - ZERO;
    bytes[length] = length < 256 ? value : bytes[value];
    length++;
  }
  return bytes.subarray(256, length);
}
