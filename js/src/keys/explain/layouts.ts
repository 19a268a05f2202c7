// The ways in which some bytes may hold r and s.
import type { Curve, SignatureFormat } from '../../api/types.js';
import type { Bytes } from '../../bytes.js';
import { CurvecraftError } from '../../errors.js';
import { fromBase64any } from '../../vendor/base64.js';
import { fromHex } from '../../vendor/hex.js';
import { decodeUtf8 } from '../../vendor/utf8.js';
import { isSec1 } from '../curve.js';
import type { SigningCurve } from '../types.js';
import { phraseOf, type Remark } from './remark.js';

/** One reading of a signature. */
export interface Layout {
  readonly compact: Bytes;
  /** The format in which `verify` takes these very bytes, if there is one. */
  readonly format?: SignatureFormat;
  /** What sets it apart from the default, and the remedy. */
  readonly remark?: Remark;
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
export function spelt(bytes: Uint8Array): Bytes | undefined {
  if (bytes.length > 1 << 20) return undefined;
  const text = decodeUtf8(bytes).replace(/[\s"':]/g, '');
  const hex = /^(?:0x)?([\da-f]+)$/i.exec(text)?.[1];
  try {
    return hex ? fromHex(hex) : fromBase64any(text);
  } catch {
    return undefined;
  }
}

/** Each reading that is well formed, the likeliest first. */
export function layoutsOf(curve: SigningCurve, bytes: Bytes): Layout[] {
  const read = (some: Bytes): Layout[] =>
    isSec1(curve) ? numberLayouts(curve, some) : stringLayouts(curve.lengths.signature, some);
  const decoded = spelt(bytes);
  const inText = (decoded ? read(decoded) : []).map(
    ({ compact, remark }): Layout => ({
      compact,
      remark: [
        'it is hexadecimal or base64 text',
        `, to be decoded first${remark ? `, and then ${phraseOf([remark])}` : ''}`,
      ],
    }),
  );
  return [...read(bytes), ...inText];
}

/** Those of a signature that is one string of `length` bytes, as in EdDSA. */
function stringLayouts(length: number, bytes: Bytes): Layout[] {
  if (bytes.length < length) return [];
  if (bytes.length > length) {
    const remedy = `keep those ${length} bytes alone`;
    return [
      {
        compact: bytes.slice(0, length),
        remark: ["more follows it, as the message does after NaCl's crypto_sign", `: ${remedy}`],
      },
      {
        compact: bytes.slice(-length),
        remark: ["it is the end of a longer structure, such as SSH's", `: ${remedy}`],
      },
    ];
  }
  const [r, s] = [bytes.slice(0, length / 2), bytes.slice(length / 2)];
  return [
    { compact: bytes, format: 'compact' },
    { compact: Uint8Array.of(...s, ...r), remark: ['s comes before r', ': swap the halves'] },
    {
      compact: Uint8Array.of(...r.reverse(), ...s.reverse()),
      remark: ['r and s are each in reversed byte order', ': reverse each half'],
    },
    {
      compact: bytes.slice().reverse(),
      remark: ['all its bytes are in reversed byte order', ': reverse them'],
    },
  ];
}

/** Those of ECDSA and SM2 in which r and s are in range. */
function numberLayouts(curve: Curve, bytes: Bytes): Layout[] {
  const layouts: Layout[] = [];
  function consider(convert: () => Bytes, remark?: Remark, format?: SignatureFormat): void {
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
  consider(from('der'), ['it is in the format der'], 'der');
  consider(
    from('recovered'),
    ['it is in the format recovered, with its recovery id first'],
    'recovered',
  );
  consider(from('ber'), ['it is sloppy DER', ", which convertSignature mends from 'ber'"]);
  if (bytes.length === length + 1) {
    const remedy = ': drop v, or put its recovery id (v − 27) first';
    consider(from('compact', bytes.slice(0, -1)), [
      "it has Ethereum's layout, with v last",
      remedy,
    ]);
    consider(from('compact', bytes.slice(1)), [
      "its first byte is not its recovery id, but perhaps Ethereum's v",
      ': drop it',
    ]);
  }
  if (
    bytes.length % 2 === 0 &&
    Math.abs(bytes.length - length) <= 2 + Math.abs(2 * sharedSecret - length)
  ) {
    consider(halves(r, s), [
      'r and s have another length',
      ", which convertSignature mends from 'parts'",
    ]);
    const [backR, backS] = [r.slice().reverse(), s.slice().reverse()];
    consider(halves(backR, backS), [
      'r and s are each in reversed byte order (little-endian)',
      ': reverse each half',
    ]);
    consider(halves(backS, backR), [
      'all its bytes are in reversed byte order (little-endian)',
      ': reverse them',
    ]);
    consider(halves(s, r), ['s comes before r', ': swap the halves']);
  }
  return layouts;
}
