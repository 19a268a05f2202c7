// The other half of `js/src/backend/embedding.ts`, which describes the encoding.

/** @typedef {typeof import('../../js/src/backend/embedding.js')} Format */

/**
 * A JavaScript string literal that embeds `bytes`.
 * @param {Uint8Array} bytes
 * @param {Format} format That file, once it is transpiled.
 */
export function embed(bytes, { BASE, LISTED, MARK, ZERO, holdsLocals, promote, ranking, walk }) {
  /** @type {number[][]} */
  const streams = [];
  const recent = new Uint8Array(ranking([]));
  let at = 0;
  walk(bytes.length, (stream) => {
    while (streams.length <= stream) streams.push([]);
    const byte = bytes[at++];
    const value = holdsLocals(stream) ? recent.indexOf(byte) : byte;
    streams[stream].push(value);
    return holdsLocals(stream) ? promote(recent, value) : byte;
  });

  const digits = Array.from({ length: 256 }, (_, value) => {
    const marks = value < BASE ? [] : [MARK + Math.floor(value / BASE)];
    return String.fromCharCode(...marks, ZERO + (value % BASE));
  });
  const texts = streams.map((stream) => {
    const counts = new Uint32Array(256);
    for (const byte of stream) counts[byte]++;
    const listed = [...counts.keys()].sort((a, b) => counts[b] - counts[a]).slice(0, LISTED);
    const order = ranking(listed);
    return [...listed, ...stream.map((byte) => order.indexOf(byte))]
      .map((value) => digits[value])
      .join('');
  });
  return JSON.stringify(texts.join(' '));
}
