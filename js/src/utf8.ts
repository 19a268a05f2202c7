let encoder: TextEncoder | undefined;

/** Writes `text` at the start of `bytes`, which has room for it, and returns how many it took. */
export function writeUtf8(text: string, bytes: Uint8Array): number {
  // Some hosts have no encoder, and some polyfills have half of one.
  if (!encoder && typeof TextEncoder === 'function') encoder = new TextEncoder();
  if (encoder?.encodeInto) return encoder.encodeInto(text, bytes).written;
  let at = 0;
  for (const character of text) {
    const code = character.codePointAt(0) as number;
    let more = Number(code > 0x7f) + Number(code > 0x7ff) + Number(code > 0xffff);
    bytes[at++] = (more && 0xff80 >> more) | (code >> (6 * more));
    while (more-- > 0) bytes[at++] = 0x80 | ((code >> (6 * more)) & 0x3f);
  }
  return at;
}

/** The most bytes that a string takes: three for each UTF-16 unit. */
export const utf8Room = (text: string): number => 3 * text.length;

/** The text in `bytes`, which the core made of ASCII. */
export function ascii(bytes: Uint8Array): string {
  let text = '';
  // An engine takes only so many arguments.
  for (let at = 0; at < bytes.length; at += 1024) {
    text += String.fromCharCode(...bytes.subarray(at, at + 1024));
  }
  return text;
}
