// elliptic's `eddsa`: keys, signing and verifying. It has no points.
import BN from 'bn.js';
import { ed25519 } from 'curvecraft/ed25519';
import { hashOf } from './hashes.js';
import { assert, type Data, encode, refusing, toBytes, toHex, unsupported } from './values.js';

const bytesOf = (data: Data): Uint8Array => toBytes(data, 'hex');

function refuseAll(type: { prototype: object }, names: string[], asMembers = false): void {
  for (const name of names) {
    const refuse = refusing(`eddsa's ${name}`);
    Object.defineProperty(type.prototype, name, asMembers ? { get: refuse } : { value: refuse });
  }
}

class Signature {
  constructor(readonly bytes: Uint8Array) {
    assert(bytes.length === 64, 'Signature has invalid size');
  }

  toBytes = (): number[] => Array.from(this.bytes);
  toHex = (): string => toHex(this.bytes).toUpperCase();
  Rencoded = (): number[] => this.toBytes().slice(0, 32);
  Sencoded = (): number[] => this.toBytes().slice(32);
  S = (): BN => new BN(this.Sencoded(), 'le');
}

type SignatureInput = Data | Signature | { R: Data; S: Data };

function signatureOf(given: SignatureInput): Signature {
  if (given instanceof Signature) return given;
  const isApart = typeof given === 'object' && 'R' in given;
  return new Signature(
    isApart ? Uint8Array.of(...bytesOf(given.R), ...bytesOf(given.S)) : bytesOf(given),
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

  pubBytes(): number[] {
    return Array.from(this.#public());
  }

  getSecret(encoding?: string): string | number[] {
    return encode(this.#secret(), encoding);
  }

  getPublic(encoding?: string): string | number[] {
    return encode(this.#public(), encoding);
  }

  sign(message: Data): Signature {
    assert(this.#seed, 'KeyPair can only verify');
    return new Signature(ed25519.sign(bytesOf(message), this.#seed));
  }

  verify(message: Data, signature: SignatureInput): boolean {
    try {
      return ed25519.verify(signatureOf(signature).bytes, bytesOf(message), this.#public());
    } catch (error) {
      if ((error as { code?: string }).code === 'INVALID_PUBLIC_KEY') return false;
      throw error;
    }
  }
}

export class EDDSA {
  readonly encodingLength = 32;
  readonly hash = hashOf('sha512');

  constructor(curve: string) {
    assert(curve === 'ed25519', 'only tested with ed25519 so far');
  }

  keyFromSecret(secret: Data | KeyPair): KeyPair {
    return secret instanceof KeyPair ? secret : new KeyPair(bytesOf(secret));
  }

  keyFromPublic(key: Data | KeyPair): KeyPair {
    return key instanceof KeyPair ? key : new KeyPair(undefined, bytesOf(key));
  }

  makeSignature(signature: SignatureInput): Signature {
    return signatureOf(signature);
  }

  sign(message: Data, secret: Data | KeyPair): Signature {
    return this.keyFromSecret(secret).sign(message);
  }

  verify(message: Data, signature: SignatureInput, key: Data | KeyPair): boolean {
    return this.keyFromPublic(key).verify(message, signature);
  }

  isPoint(): boolean {
    return false;
  }
}

refuseAll(Signature, ['R']);
refuseAll(KeyPair, ['pub', 'priv', 'privBytes', 'hash', 'messagePrefix']);
refuseAll(EDDSA, ['hashInt', 'encodePoint', 'decodePoint', 'encodeInt', 'decodeInt']);
refuseAll(EDDSA, ['curve', 'g', 'pointClass'], true);
