// `convertSignature`, for ECDSA and SM2.
import type { Sec1Domain } from '../api/domain.js';
import { ask } from '../api/request.js';
import { type Bytes, byteLength, copyBytes, EMPTY, expectBytes, wrongType } from '../bytes.js';
import { DSA_CONVERT, FORMAT_NAMES, type Format } from '../derived/protocol.js';
import { CurvecraftError } from '../errors.js';
import { booleanOption, expectChoice, expectOptions } from '../options.js';
import { expectFormat } from './dsa.js';

/** No signature in any format is this long, with whatever padding. */
const LONGEST = 1 << 16;

/** Says what form a signature must have, and what is wrong with this one. */
export function signatureForm(
  { lengths }: Sec1Domain,
  format: Format,
  signature: Uint8Array,
): string {
  if (format === 'der') return "it is not minimal DER of two unsigned integers: try 'ber'";
  if (format === 'ber') return 'it is not a sequence of two integers';
  const [wanted, found] = [
    lengths.signature + Number(format === 'recovered'),
    byteLength(signature),
  ];
  if (found !== wanted) return `as ${format} it must have ${wanted} bytes, but has ${found}`;
  const isEthereum = [signature[0], signature[wanted - 1]].some((v) => v === 27 || v === 28);
  return `its first byte is no recovery id, such as 0 to 3${isEthereum ? ": for Ethereum's v, put v − 27 before r and s" : ''}`;
}

/** r and s side by side, each in `length` bytes. One that is too long is zeros, and as far out of range. */
function joinParts(signature: unknown, length: number): Uint8Array {
  const { r, s } = Object(signature);
  if (!r) throw wrongType('signature', 'an object with r and s', signature);
  const compact = new Uint8Array(2 * length);
  [expectBytes(r, 'r'), expectBytes(s, 's')].map(copyBytes).forEach((part, i) => {
    const tail = part.subarray(-length);
    if (!part.subarray(0, -length).some(Boolean)) compact.set(tail, (i + 1) * length - tail.length);
  });
  return compact;
}

/** That call. `refuse` throws for a format or a low s that the scheme lacks. */
export function converter(domain: Sec1Domain, refuse?: (format: Format, lowS: boolean) => void) {
  return (given: unknown, source: unknown, target: unknown, options?: unknown): Bytes => {
    expectChoice(source, 'from', [...FORMAT_NAMES, 'parts']);
    const from =
      source === 'ber'
        ? source
        : expectFormat(domain, source === 'parts' ? 'compact' : source, 'from');
    const to = expectFormat(domain, target, 'to');
    const lowS = booleanOption(expectOptions(options, ['lowS']), 'lowS');
    for (const format of [from, to]) refuse?.(format, lowS);
    if (to === 'recovered') {
      const message =
        "no signature converts to recovered: use addRecoveryId, or sign with { format: 'recovered' }";
      throw new CurvecraftError('UNSUPPORTED', message);
    }
    const bytes =
      source === 'parts'
        ? joinParts(given, domain.lengths.secretKey)
        : expectBytes(given, 'signature');
    const signature = byteLength(bytes) > LONGEST ? EMPTY : bytes;
    const malformed = (): string => signatureForm(domain, from, bytes);
    return ask(domain, DSA_CONVERT, { from, to, lowS, signature }, { malformed });
  };
}
