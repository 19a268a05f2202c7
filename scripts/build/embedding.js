// The other half of `js/src/backend/embedding.ts`, which describes the encoding.
const BASE = 86;
const ZERO = 40;
const MARKS = ['', '%', '&'];

/**
 * A JavaScript string literal that embeds `bytes`.
 * @param {Uint8Array} bytes
 */
export function embed(bytes) {
  /** @param {number} byte */
  const spell = (byte) =>
    MARKS[Math.floor(byte / BASE)] + String.fromCharCode(ZERO + (byte % BASE));
  return JSON.stringify(Array.from(bytes, spell).join(''));
}
