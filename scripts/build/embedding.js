// The other half of `js/src/backend/embedding.ts`, which describes the encoding.
const BASE = 86;
const ZERO = 40;
const MARKS = ['', '%', '&'];

/**
 * A JavaScript string literal that embeds `bytes`.
 * @param {Uint8Array} bytes
 */
export function embed(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const order = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);

  /** @param {number} value */
  const spell = (value) =>
    MARKS[Math.floor(value / BASE)] + String.fromCharCode(ZERO + (value % BASE));
  const spellings = Array.from(counts, (_, byte) => spell(order.indexOf(byte)));
  const text = order.map(spell).join('') + Array.from(bytes, (byte) => spellings[byte]).join('');
  return JSON.stringify(text);
}
