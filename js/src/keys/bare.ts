// Bare keys: bytes that do not say what they are, as tokens, phones and other languages give them.
import { copyBytes } from '../bytes.js';
import { invalidFile } from './checks.js';
import { type Holder, isCurve } from './holder.js';
import type { Scratch } from './scratch.js';
import { curvesOf, fromBare, noParts, type Parts } from './service.js';

/** Which half of a key pair the bytes are. */
export type Half = 'public' | 'secret';

/** One way to read them, and what a message calls it. */
interface Reading {
  readonly form: string;
  readonly secret?: Uint8Array;
  readonly point?: Uint8Array;
  /** The curve that they name. */
  readonly curve?: string;
}

const join = (prefix: number, rest: Uint8Array): Uint8Array => Uint8Array.of(prefix, ...rest);

function isPoint(holder: Holder, bytes: Uint8Array): boolean {
  if (!isCurve(holder)) return bytes.length === holder.lengths.publicKey;
  const { publicKey, compressedPublicKey } = holder.lengths;
  const prefixes = { [publicKey]: [4, 6, 7], [compressedPublicKey]: [2, 3] }[bytes.length];
  return prefixes?.includes(bytes[0]) ?? false;
}

/** The contents of an OCTET STRING in DER, if the bytes are one. */
function unwrap(bytes: Uint8Array): Uint8Array | undefined {
  const start = bytes.length > 129 ? 3 : 2;
  const head = start === 3 ? [4, 0x81, bytes.length - 3] : [4, bytes.length - 2];
  return head.every((byte, i) => bytes[i] === byte) ? bytes.subarray(start) : undefined;
}

/** Windows's `BCRYPT_ECCKEY_BLOB`: a magic word, the length of a number, x, y and perhaps the secret. */
function cngBlob(bytes: Uint8Array, half: Half): Reading | undefined {
  const [length, count] = [bytes[4], half === 'secret' ? 3 : 2];
  if (bytes.length !== 8 + count * length || bytes[5] || bytes[6] || bytes[7]) return undefined;
  const magic = String.fromCharCode(...bytes.subarray(0, 4));
  if (!(half === 'secret' ? /^EC([KS][246]|[KD]V)$/ : /^EC([KS][135]|[KD]P)$/).test(magic))
    return undefined;
  const end = 8 + 2 * length;
  return {
    form: 'a Windows CNG blob',
    curve: /\d/.test(magic) ? ['p256', 'p384', 'p521'][(Number(magic[3]) - 1) >> 1] : undefined,
    point: join(4, bytes.subarray(8, end)),
    secret: half === 'secret' ? bytes.subarray(end) : undefined,
  };
}

/** No two of these have the same length, on any curve. */
function asPublic(holder: Holder, bytes: Uint8Array): Reading | undefined {
  const inner = unwrap(bytes);
  if (isPoint(holder, bytes)) return { form: 'a point', point: bytes };
  if (inner && isPoint(holder, inner)) return { form: "PKCS#11's CKA_EC_POINT", point: inner };
  if (!isCurve(holder)) return undefined;
  if (bytes.length !== holder.lengths.publicKey - 1) return cngBlob(bytes, 'public');
  return { form: 'x and y with no prefix', point: join(4, bytes) };
}

function asSecret(holder: Holder, bytes: Uint8Array): Reading | undefined {
  const { secretKey, publicKey } = holder.lengths;
  if (!isCurve(holder)) {
    const [secret, point] = [bytes.subarray(0, secretKey), bytes.subarray(secretKey)];
    if (bytes.length === secretKey) return { form: 'a secret key', secret };
    const isSodium = holder.name === 'ed25519' && point.length === publicKey;
    return isSodium ? { form: "libsodium's secret key", secret, point } : undefined;
  }
  const longest = Math.max(secretKey, holder.lengths.sharedSecret);
  const isScalar = (length: number): boolean => length >= secretKey - 2 && length <= longest;
  // Java's BigInteger has a sign byte. Only that byte is looked at, and it is no secret.
  if (isScalar(bytes.length) || (bytes.length === longest + 1 && bytes[0] === 0)) {
    return { form: 'a scalar', secret: bytes };
  }
  const [point, secret] = [bytes.subarray(0, publicKey), bytes.subarray(publicKey)];
  const isApple = secret.length >= secretKey && isScalar(secret.length) && bytes[0] === 4;
  return isApple ? { form: 'an X9.63 private key', secret, point } : cngBlob(bytes, 'secret');
}

const READERS = { public: asPublic, secret: asSecret };

function bytesOf(scratch: Scratch, file: Uint8Array | string): Uint8Array | undefined {
  if (typeof file === 'string') return fromBare(scratch, file);
  const copy = copyBytes(file);
  const bytes = scratch(copy.length);
  bytes.set(copy);
  copy.fill(0);
  return bytes;
}

/** Why bytes that fit no form are refused. */
function misfit(holder: Holder, bytes: Uint8Array, half: Half): string {
  const other = half === 'public' ? 'secret' : 'public';
  const { secretKey, publicKey } = holder.lengths;
  if (half === 'public' && isCurve(holder)) {
    const twice = 'they could be read in two ways';
    if (bytes.length === holder.lengths.sharedSecret) {
      return `${twice}, as an x has two points: put 2 or 3 before it. A scalar needs raw: 'secret'`;
    }
    if (bytes.length === publicKey - 2) return `${twice}, as x or y may lack a zero: pad each`;
  }
  const reading = READERS[other](holder, bytes);
  if (reading) return `they look like ${reading.form}, which needs raw: '${other}'`;
  return `the usual form has ${half === 'public' ? publicKey : secretKey}`;
}

/** The parts of a bare key. Throws `INVALID_KEY_FILE`. */
export function readBare(
  scratch: Scratch,
  holder: Holder,
  file: Uint8Array | string,
  half: Half,
): Parts {
  const bytes = bytesOf(scratch, file);
  if (!bytes)
    throw invalidFile(
      'a bare key in a string must be hexadecimal or base64; a key file needs no raw',
    );
  const reading = READERS[half](holder, bytes);
  if (!reading) {
    const problem = `these ${bytes.length} bytes are no bare ${half} key of ${holder.name}`;
    throw invalidFile(`${problem}: ${misfit(holder, bytes, half)}`);
  }
  const { secret, point, curve } = reading;
  const parts = noParts();
  if (curve) parts.curves.push(curve);
  if (secret) parts.secrets.push(secret);
  if (point) (secret ? parts.publicParts : parts.publicKeys).push(point);
  return parts;
}

/** What a file looks like as a bare key of one of `holders`, and how to read that, if it does. */
export function likeness(
  scratch: Scratch,
  holders: readonly Holder[],
  file: Uint8Array | string,
): string | undefined {
  const bytes = file.length <= 1024 && bytesOf(scratch, file);
  if (!bytes) return undefined;
  const readings = holders.flatMap((holder) =>
    (['public', 'secret'] as const).flatMap((half) => {
      const reading = READERS[half](holder, bytes);
      // Asking each curve would compile them all.
      const isSound =
        reading &&
        (!reading.point ||
          !isCurve(holder) ||
          curvesOf(scratch, reading.point).includes(holder.name));
      return isSound ? [{ ...reading, half, holder }] : [];
    }),
  );
  const found = readings.find(({ point, holder }) => point && isCurve(holder)) ?? readings.at(-1);
  if (!found) return undefined;
  const halves = isCurve(found.holder) ? `'${found.half}'` : "'public' or 'secret'";
  const form = isCurve(found.holder) ? found.form : `${bytes.length} bytes`;
  return `it looks like a bare key (${form}): read that with importKeyFor and { raw: ${halves} }`;
}
