// A module is embedded as ASCII text that gzip packs a sixth smaller than the module itself.
//
// Its bytes are dealt into streams, each of like with like: the opcodes, the numbers of locals, the
// constants. A stream begins with its commonest bytes, the other bytes rank after those, and the rest
// of it is ranks. Each number is a digit in base 86, after a mark for each further 86: unlike base64,
// this keeps repeated bytes as repeated text. A local is given by how recently it was used.
// `scripts/build/embedding.js` writes it.

export const BASE = 86;
/** A stream lists as many bytes as have a rank of one digit. */
export const LISTED = BASE;
/** The code of `(`, the digit 0. */
export const ZERO = 40;
/** `%` adds 86 to the digit that follows, and `&` 172. */
export const MARK = 36;

/** Every byte, in the order of ranks. */
export const ranking = (listed: Iterable<number>): number[] => [
  ...new Set([...listed, ...Array(256).keys()]),
];

/** Whether a stream holds the numbers of locals. */
export const holdsLocals = (stream: number): boolean => stream === 1 || stream === 2;

/** Moves the byte at `place` to the front of `recent`, and returns it. */
export function promote(recent: Uint8Array, place: number): number {
  const byte = recent[place];
  for (; place > 0; place--) recent[place] = recent[place - 1];
  recent[0] = byte;
  return byte;
}

/**
 * Follows `length` bytes as if all were WebAssembly code: `move` takes the next from, or deals it
 * to, a stream, and returns it. A wrong guess costs a little room, and nothing else.
 */
export function walk(length: number, move: (stream: number) => number): void {
  const byte = (stream: number): number => (length-- > 0 ? move(stream) : 0);
  const integer = (stream: number): void => {
    while (byte(stream) > 127) stream = stream === 5 ? 5 : 6;
  };
  while (length > 0) {
    const opcode = byte(0);
    const accessesMemory = opcode === 0xfd ? byte(0) < 12 : opcode > 0x27 && opcode < 0x3f;
    if (accessesMemory) {
      byte(0);
      integer(3);
    } else if (opcode === 0x20) integer(1);
    else if (opcode === 0x21 || opcode === 0x22) integer(2);
    else if (opcode === 0x41) integer(4);
    else if (opcode === 0x42) integer(5);
  }
}

/** The bytes that `text` embeds. Spaces part its streams. */
export function extract(text: string): Uint8Array<ArrayBuffer> {
  let length = 0;
  const streams = text.split(' ').map((digits) => {
    const numbers = new Uint8Array(digits.length);
    let count = 0;
    for (let i = 0; i < digits.length; i++) {
      const code = digits.charCodeAt(i);
      numbers[count++] =
        code < ZERO ? (code - MARK) * BASE + digits.charCodeAt(++i) - ZERO : code - ZERO;
    }
    length += count - LISTED;
    return { numbers, order: ranking(numbers.subarray(0, LISTED)), at: LISTED };
  });
  const bytes = new Uint8Array(length);
  const recent = new Uint8Array(ranking([]));
  let end = 0;
  walk(length, (number) => {
    const stream = streams[number];
    const value = stream.order[stream.numbers[stream.at++]];
    bytes[end] = holdsLocals(number) ? promote(recent, value) : value;
    return bytes[end++];
  });
  return bytes;
}
