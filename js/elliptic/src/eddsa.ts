// elliptic's `eddsa`. Signing and verifying work on bytes, and a point is made only when asked for.
import { sha512 } from '@noble/hashes/sha2.js';
import BN from 'bn.js';
import { ed25519 } from 'curvecraft/ed25519';
import { Point } from './curve.js';
import { type EdwardsCurve, EdwardsPoint } from './edwards.js';
import { hashOf } from './hashes.js';
import { curves } from './presets.js';
import { assert, type Data, encode, toBytes, toHex, unsupported } from './values.js';

const curve = (): EdwardsCurve => curves.ed25519.curve as EdwardsCurve;

/** RFC 8032's encoding of a point or a number, or the bytes that were given. */
function bytesOf(value: Data | Point | BN): Uint8Array {
  if (BN.isBN(value)) return Uint8Array.from(value.toArray('le', 32));
  if (!(value instanceof Point)) return toBytes(value, 'hex');
  assert(value instanceof EdwardsPoint && value.validate(), 'invalid point');
  return Point.bytesOf(value);
}

class Signature {
  constructor(readonly bytes: Uint8Array) {
    assert(bytes.length === 64, 'Signature has invalid size');
  }

  toBytes = (): number[] => Array.from(this.bytes);
  toHex = (): string => toHex(this.bytes).toUpperCase();
  Rencoded = (): number[] => this.toBytes().slice(0, 32);
  Sencoded = (): number[] => this.toBytes().slice(32);
  R = (): Point => curve().unpack(this.bytes.subarray(0, 32));
  S = (): BN => new BN(this.Sencoded(), 'le');
}

type SignatureInput = Data | Signature | { R: Data | Point; S: Data | BN };

function signatureOf(given: SignatureInput): Signature {
  if (given instanceof Signature) return given;
  const isApart = typeof given === 'object' && 'R' in given;
  return new Signature(
    isApart
      ? Uint8Array.of(...bytesOf(given.R), ...bytesOf(given.S))
      : new Uint8Array(bytesOf(given)),
  );
}

class KeyPair {
  readonly #seed?: Uint8Array;
  #publicKey?: Uint8Array;

  constructor(seed?: Uint8Array, publicKey?: Uint8Array) {
    if (seed && seed.length !== 32) throw unsupported('an eddsa secret that is not 32 bytes');
    this.#seed = seed && new Uint8Array(seed);
    this.#publicKey = publicKey && new Uint8Array(publicKey);
  }

  #secret(): Uint8Array {
    assert(this.#seed, 'KeyPair is public only');
    return this.#seed;
  }

  #public(): Uint8Array {
    this.#publicKey ??= ed25519.getPublicKey(this.#secret());
    return this.#publicKey;
  }

  secret(): number[] | undefined {
    return this.#seed && Array.from(this.#seed);
  }

  hash(): number[] {
    return Array.from(sha512(this.#secret()));
  }

  messagePrefix(): number[] {
    return this.hash().slice(32);
  }

  /** The secret scalar, which is also the key's X25519 secret. */
  privBytes(): number[] {
    return Array.from(ed25519.toX25519SecretKey(this.#secret()));
  }

  priv(): BN {
    return new BN(this.privBytes(), 'le');
  }

  pubBytes(): number[] {
    return Array.from(this.#public());
  }

  pub(): Point {
    return curve().unpack(this.#public());
  }

  getSecret(encoding?: string): string | number[] {
    return encode(this.#secret(), encoding);
  }

  getPublic(encoding?: string): string | number[] {
    return encode(this.#public(), encoding);
  }

  sign(message: Data): Signature {
    assert(this.#seed, 'KeyPair can only verify');
    return new Signature(ed25519.sign(toBytes(message, 'hex'), this.#seed));
  }

  verify(message: Data, signature: SignatureInput): boolean {
    try {
      return ed25519.verify(signatureOf(signature).bytes, toBytes(message, 'hex'), this.#public());
    } catch (error) {
      if ((error as { code?: string }).code === 'INVALID_PUBLIC_KEY') return false;
      throw error;
    }
  }
}

export class EDDSA {
  readonly encodingLength = 32;
  readonly hash = hashOf('sha512');
  readonly pointClass = EdwardsPoint;

  constructor(name: string) {
    assert(name === 'ed25519', 'only tested with ed25519 so far');
  }

  get curve(): EdwardsCurve {
    return curve();
  }

  get g(): Point {
    return curve().g;
  }

  keyFromSecret(secret: Data | KeyPair): KeyPair {
    return secret instanceof KeyPair ? secret : new KeyPair(toBytes(secret, 'hex'));
  }

  keyFromPublic(key: Data | Point | KeyPair): KeyPair {
    return key instanceof KeyPair ? key : new KeyPair(undefined, bytesOf(key));
  }

  makeSignature(signature: SignatureInput): Signature {
    return signatureOf(signature);
  }

  sign(message: Data, secret: Data | KeyPair): Signature {
    return this.keyFromSecret(secret).sign(message);
  }

  verify(message: Data, signature: SignatureInput, key: Data | Point | KeyPair): boolean {
    return this.keyFromPublic(key).verify(message, signature);
  }

  hashInt(...parts: Data[]): BN {
    const digest = parts.reduce((hasher, part) => hasher.update(part), this.hash()).digest();
    return new BN(curve().group.scalars.reduce(toBytes(digest)), 'le');
  }

  encodePoint(point: Point): number[] {
    return Array.from(bytesOf(point));
  }

  decodePoint(bytes: Data): Point {
    return curve().unpack(toBytes(bytes, 'hex'));
  }

  encodeInt(number: BN): number[] {
    return Array.from(bytesOf(number));
  }

  decodeInt(bytes: ArrayLike<number>): BN {
    return new BN(toBytes(bytes), 'le');
  }

  isPoint(value: unknown): boolean {
    return value instanceof EdwardsPoint;
  }
}
