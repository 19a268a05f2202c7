// Bytes to and from text as Node's `Buffer` has it, by that class where there is one.

interface BufferClass {
  from(
    source: Uint8Array | string,
    encoding?: string,
  ): Uint8Array & { toString(as?: string): string };
}

const hostBuffer = (): BufferClass | undefined => (globalThis as { Buffer?: BufferClass }).Buffer;

/** An error with one of Node's codes. */
export const nodeError = (
  type: new (message: string) => Error,
  code: string,
  message: string,
): Error => Object.assign(new type(message), { code });

interface Codec {
  read(text: string): ArrayLike<number>;
  write(bytes: Uint8Array): string;
}

const latin1: Codec = {
  read: (text) => text.split('').map((letter) => letter.charCodeAt(0)),
  write: (bytes) => String.fromCharCode(...bytes),
};

const base64: Codec = {
  read(text) {
    const digits = text
      .split('=')[0]
      .replaceAll('-', '+')
      .replaceAll('_', '/')
      .replace(/[^a-z\d+/]/gi, '');
    return latin1.read(atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits));
  },
  write: (bytes) => btoa(latin1.write(bytes)),
};

const CODECS: Record<string, Codec> = {
  hex: {
    read: (text) =>
      (/^([\da-f]{2})*/i.exec(text)?.[0].match(/../g) ?? []).map((pair) =>
        Number.parseInt(pair, 16),
      ),
    write: (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(''),
  },
  base64,
  base64url: {
    read: (text) => base64.read(text),
    write: (bytes) =>
      base64.write(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''),
  },
  latin1,
  ascii: {
    read: (text) => latin1.read(text),
    write: (bytes) => latin1.write(bytes.map((byte) => byte & 127)),
  },
  utf8: {
    read: (text) => new TextEncoder().encode(text),
    write: (bytes) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes),
  },
  utf16le: {
    read: (text) => Array.from(latin1.read(text)).flatMap((unit) => [unit, unit >> 8]),
    write: (bytes) =>
      String.fromCharCode(
        ...Array.from(
          { length: bytes.length >> 1 },
          (_, i) => bytes[2 * i] | (bytes[2 * i + 1] << 8),
        ),
      ),
  },
};

function codecOf(encoding: string): Codec {
  const name = `${encoding}`
    .toLowerCase()
    .replace(/^(utf|ucs)-/, '$1')
    .replace(/^binary$/, 'latin1')
    .replace(/^ucs2$/, 'utf16le');
  if (Object.hasOwn(CODECS, name)) return CODECS[name];
  throw nodeError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
}

/** The error for an argument of the wrong type. Unlike Node's it does not quote the value. */
export function wrongArgument(name: string, wanted: string, value: unknown): Error {
  const message = `The "${name}" argument must be of type ${wanted}. Received ${value == null ? value : `type ${typeof value}`}`;
  return nodeError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/** The bytes of a `BufferSource` of any realm, if `value` is one. They are not copied. */
export function viewOf(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value))
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  const isBuffer = /ArrayBuffer\]$/.test(Object.prototype.toString.call(value));
  return isBuffer ? new Uint8Array(value as ArrayBuffer) : undefined;
}

/** The bytes of an argument called `key`. */
export function decode(value: unknown, encoding?: string | null): Uint8Array {
  if (typeof value === 'string') {
    const name = !encoding || encoding === 'buffer' ? 'utf8' : encoding;
    return hostBuffer()?.from(value, name) ?? Uint8Array.from(codecOf(name).read(value));
  }
  const bytes = viewOf(value);
  if (bytes) return bytes;
  throw wrongArgument(
    'key',
    'string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView',
    value,
  );
}

/** A result, whose bytes are given up. A `Buffer` keeps them out of its shared pool. */
export function encode(bytes: Uint8Array, encoding?: string | null): Uint8Array | string {
  const buffer = hostBuffer()?.from(bytes.buffer as never);
  if (!encoding || encoding === 'buffer') return buffer ?? bytes;
  const text = buffer?.toString(encoding) ?? codecOf(encoding).write(bytes);
  bytes.fill(0);
  return text;
}
