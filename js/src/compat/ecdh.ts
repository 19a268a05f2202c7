// `curvecraft/compat/ecdh`: `createECDH`, `ECDH` and `getCurves` of `node:crypto`, on our curves.
import type { Curve } from '../api/types.js';
import type { Bytes } from '../bytes.js';
import type { CurvecraftError } from '../errors.js';
import { groupOf } from '../group/index.js';
import { listCurves, namingOf } from '../names.js';
import { getCurve } from '../registry.js';
import { decode, encode, nodeError, wrongArgument } from './encodings.js';

export type BinaryLike = string | ArrayBufferView | ArrayBufferLike;
export type PointFormat = 'compressed' | 'uncompressed' | 'hybrid';
export type Encoding =
  | 'hex'
  | 'base64'
  | 'base64url'
  | 'latin1'
  | 'binary'
  | 'ascii'
  | 'utf8'
  | 'utf-8'
  | 'utf16le'
  | 'utf-16le'
  | 'ucs2'
  | 'ucs-2';

/** A `Buffer` where Node's types are present, and else a `Uint8Array`. */
export type Binary = typeof globalThis extends { Buffer: { alloc(size: number): infer B } }
  ? B
  : Uint8Array;

type Given = Encoding | null | undefined;
/** A string for an encoding, and else bytes. */
export type Output<E extends Given> = E extends Encoding ? string : Binary;

let names: string[] | undefined;

/** The names that OpenSSL has for our curves. */
export function getCurves(): string[] {
  // It knows P-192 and P-256 by X9.62's names alone.
  const isOpenSsl = /^(?!secp(192|256)r1)(sec[pt]|prime|brainpool|wap-|c2pnb)/;
  names ??= listCurves()
    .flatMap((name) =>
      name === 'sm2'
        ? 'SM2'
        : [name, ...namingOf(name).aliases].filter((one) => isOpenSsl.test(one)),
    )
    .sort();
  return [...names];
}

const curves = /* @__PURE__ */ new Map<string, Curve>();

function expectName(name: unknown): string {
  if (typeof name === 'string') return name;
  throw wrongArgument('curve', 'string', name);
}

function curveOf(name: string): Curve {
  if (!curves.has(name) && getCurves().includes(name)) curves.set(name, getCurve(name));
  const curve = curves.get(name);
  if (curve) return curve;
  throw nodeError(TypeError, 'ERR_CRYPTO_INVALID_CURVE', 'Invalid EC curve name');
}

const failure = (what: string): Error =>
  nodeError(Error, 'ERR_CRYPTO_OPERATION_FAILED', `Failed to ${what}`);

/** Runs `work`, and throws `otherwise()` in place of our errors for a bad key. */
function onKey<Result>(work: () => Result, otherwise: () => Error): Result {
  try {
    return work();
  } catch (error) {
    throw /^INVALID_.*_KEY$/.test((error as CurvecraftError).code) ? otherwise() : error;
  }
}

function expectFormat(format: unknown): PointFormat {
  if (!format) return 'uncompressed';
  if (format === 'compressed' || format === 'uncompressed' || format === 'hybrid') return format;
  throw nodeError(TypeError, 'ERR_CRYPTO_ECDH_INVALID_FORMAT', `Invalid ECDH format: ${format}`);
}

/** A point, validated and uncompressed. OpenSSL takes the byte 0 for infinity. */
function readPoint(curve: Curve, bytes: Uint8Array): Uint8Array {
  if (bytes.length === 1 && bytes[0] === 0) return Uint8Array.of(0);
  return onKey(
    () => curve.convertPublicKey(bytes),
    () => failure('convert Buffer to EC_POINT'),
  );
}

function writePoint(curve: Curve, point: Uint8Array, format: PointFormat): Bytes {
  if (format === 'uncompressed' || point.length === 1) return point.slice();
  const compressed = curve.convertPublicKey(point, { compressed: true });
  return format === 'hybrid' ? Uint8Array.of(compressed[0] + 4, ...point.subarray(1)) : compressed;
}

class Exchange {
  readonly #curve: Curve;
  #secretKey?: Uint8Array;
  #publicKey?: Uint8Array;
  /** Whether the two belong together, which `setPublicKey` can end. */
  #isPair = false;

  constructor(curve: string) {
    this.#curve = curveOf(expectName(curve));
  }

  /** A public key in another format. */
  static convertKey<E extends Given = undefined>(
    key: BinaryLike,
    curve: string,
    inputEncoding?: Given,
    outputEncoding?: E,
    format?: PointFormat,
  ): Output<E> {
    expectName(curve);
    const [bytes, wanted] = [decode(key, inputEncoding), expectFormat(format)];
    if (bytes.length === 0) return '' as Output<E>;
    const found = curveOf(curve);
    return encode(writePoint(found, readPoint(found, bytes), wanted), outputEncoding) as Output<E>;
  }

  #keep(secretKey: Uint8Array, publicKey: Uint8Array): void {
    this.#secretKey?.fill(0);
    [this.#secretKey, this.#publicKey, this.#isPair] = [secretKey, publicKey, true];
  }

  /** Makes a new key pair, and returns its public key. */
  generateKeys<E extends Given = undefined>(encoding?: E, format?: PointFormat): Output<E> {
    const { secretKey, publicKey } = this.#curve.keygen();
    this.#keep(secretKey, publicKey);
    return this.getPublicKey(encoding, format);
  }

  /** The x of the shared point. */
  computeSecret<E extends Given = undefined>(
    otherPublicKey: BinaryLike,
    inputEncoding?: Given,
    outputEncoding?: E,
  ): Output<E> {
    const [curve, secretKey, other] = [
      this.#curve,
      this.#secretKey,
      decode(otherPublicKey, inputEncoding),
    ];
    if (!secretKey || !this.#isPair)
      throw nodeError(RangeError, 'ERR_CRYPTO_INVALID_KEYPAIR', 'Invalid key pair');
    if (other.length === 1 && other[0] === 0) throw failure('compute ECDH key');
    // `sm2.ecdh` refuses n − 1, which SM2's signatures cannot use.
    const agree = (): Bytes =>
      curve.name === 'sm2'
        ? groupOf(curve).multiply(other, secretKey).slice(1, 33)
        : curve.ecdh(secretKey, other);
    const message = 'Public key is not valid for specified curve';
    const secret = onKey(agree, () =>
      nodeError(Error, 'ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY', message),
    );
    return encode(secret, outputEncoding) as Output<E>;
  }

  getPublicKey<E extends Given = undefined>(encoding?: E, format?: PointFormat): Output<E> {
    const wanted = expectFormat(format);
    if (!this.#publicKey) throw failure('get ECDH public key');
    return encode(writePoint(this.#curve, this.#publicKey, wanted), encoding) as Output<E>;
  }

  /** The secret key without its leading zeros, as Node has it. */
  getPrivateKey<E extends Given = undefined>(encoding?: E): Output<E> {
    const key = this.#secretKey;
    if (!key) throw failure('get ECDH private key');
    return encode(key.slice(key.findIndex(Boolean)), encoding) as Output<E>;
  }

  /** Takes a number of any length, and derives its public key. */
  setPrivateKey(privateKey: BinaryLike, encoding?: Given): this {
    const [bytes, secretKey] = [
      decode(privateKey, encoding),
      new Uint8Array(this.#curve.lengths.secretKey),
    ];
    const excess = Math.max(0, bytes.length - secretKey.length);
    secretKey.set(bytes.subarray(excess), secretKey.length + excess - bytes.length);
    const invalid = (): Error =>
      nodeError(
        RangeError,
        'ERR_CRYPTO_INVALID_KEYTYPE',
        'Private key is not valid for specified curve.',
      );
    const publicKey = onKey(() => groupOf(this.#curve).multiplyBase(secretKey), invalid);
    if (publicKey.length === 1 || bytes.subarray(0, excess).some(Boolean)) throw invalid();
    this.#keep(secretKey, publicKey);
    return this;
  }

  /** @deprecated As in Node: `setPrivateKey` derives the public key. */
  setPublicKey(publicKey: BinaryLike, encoding?: Given): this {
    const point = readPoint(this.#curve, decode(publicKey, encoding));
    this.#isPair =
      `${point}` === `${this.#secretKey && groupOf(this.#curve).multiplyBase(this.#secretKey)}`;
    this.#publicKey = point;
    return this;
  }
}

export type ECDH = Exchange;

/** Node's class, which may be called without `new`. */
export const ECDH: typeof Exchange = /* @__PURE__ */ new Proxy(Exchange, {
  apply: (_class, _this, [curve]) => new Exchange(curve),
});

/**
 * An exchange on the curve with one of the names of `getCurves()`.
 *
 * @example
 * const alice = createECDH('secp256k1');
 * alice.generateKeys();
 * const shared = alice.computeSecret(theirPublicKey);
 */
export const createECDH = (curveName: string): ECDH => new Exchange(curveName);
