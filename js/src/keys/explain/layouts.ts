// The ways in which some bytes may hold r and s.
import type { Curve, SignatureFormat } from '../../api/types.js';
import type { Bytes } from '../../bytes.js';
import { CurvecraftError } from '../../errors.js';
import { decodeUtf8 } from '../../vendor/utf8.js';
import { fromBare } from '../service.js';

/** One reading of a signature. */
export interface Layout {
  readonly compact: Bytes;
  /** The format in which `verify` takes these very bytes, if there is one. */
  readonly format?: SignatureFormat;
  /** What sets it apart from the default, and the remedy. */
  readonly remark?: string;
}

/** What `read` gives, unless the package refuses its input. */
export function unlessRefused<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof CurvecraftError && /^(INVALID|UNSUPPORTED|UNKNOWN)/.test(error.code))
      return undefined;
    throw error;
  }
}

/** The bytes that `text` spells in hexadecimal or base64, if it is such text. */
export function spelt(text: Uint8Array): Bytes | undefined {
  const isText = text.length < 1 << 20 && text.every((byte) => byte < 127);
  return isText ? fromBare((length) => new Uint8Array(length), decodeUtf8(text)) : undefined;
}

/** Each reading with r and s in range, the likeliest first. */
export function layoutsOf(curve: Curve, bytes: Bytes, mayBeText = true): Layout[] {
  const layouts: Layout[] = [];
  function consider(convert: () => Bytes, remark?: string, format?: SignatureFormat): void {
    const compact = unlessRefused(convert);
    if (compact) layouts.push({ compact, remark, format });
  }
  const from =
    (format: SignatureFormat | 'ber', source = bytes) =>
    () =>
      curve.convertSignature(source, format, 'compact');
  const halves = (r: Uint8Array, s: Uint8Array) => () =>
    curve.convertSignature({ r, s }, 'parts', 'compact');
  const [r, s] = [bytes.slice(0, bytes.length >> 1), bytes.slice(bytes.length >> 1)];
  const { signature: length, sharedSecret } = curve.lengths;

  consider(from('compact'), undefined, 'compact');
  consider(from('der'), 'it is in the format der', 'der');
  consider(
    from('recovered'),
    'it is in the format recovered, with its recovery id first',
    'recovered',
  );
  consider(from('ber'), "it is sloppy DER, which convertSignature mends from 'ber'");
  if (bytes.length === length + 1) {
    const last = 'with v last: drop v, or put its recovery id (v − 27) first';
    consider(from('compact', bytes.slice(0, -1)), `it has Ethereum's layout, ${last}`);
    consider(
      from('compact', bytes.slice(1)),
      "its first byte is not its recovery id, but perhaps Ethereum's v: drop it",
    );
  }
  if (
    bytes.length % 2 === 0 &&
    Math.abs(bytes.length - length) <= 2 + Math.abs(2 * sharedSecret - length)
  ) {
    consider(
      halves(r, s),
      "r and s have another length, which convertSignature mends from 'parts'",
    );
    const [backR, backS] = [r.slice().reverse(), s.slice().reverse()];
    consider(
      halves(backR, backS),
      'r and s are each in reversed byte order (little-endian): reverse each half',
    );
    consider(
      halves(backS, backR),
      'all its bytes are in reversed byte order (little-endian): reverse them',
    );
    consider(halves(s, r), 's comes before r: swap the halves');
  }
  const decoded = mayBeText && spelt(bytes);
  const inText = (decoded ? layoutsOf(curve, decoded, false) : []).map(({ compact, remark }) => ({
    compact,
    remark: `it is hexadecimal or base64 text, to be decoded first${remark ? `, and then ${remark}` : ''}`,
  }));
  return [...layouts, ...inText];
}
