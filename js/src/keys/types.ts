import type { Ed25519, X25519 } from '../api/scheme-types.js';
import type { Curve, VerifyOptions } from '../api/types.js';
import type { Bytes } from '../bytes.js';

/**
 * A JSON Web Key (RFC 7518, 6.2), as `exportKey` writes it. The numbers are in base64url, at full
 * length. It is an alias and no interface, so that types with an index signature accept it.
 */
export type Jwk = {
  kty: 'EC';
  crv: 'P-256' | 'P-384' | 'P-521' | 'secp256k1';
  x: string;
  y: string;
  /** The secret key, absent from a public key. */
  d?: string;
};

/** The same for Ed25519 and X25519 (RFC 8037). */
export type OctetJwk = { kty: 'OKP'; crv: 'Ed25519' | 'X25519'; x: string; d?: string };

/** The contents of a key file as text or bytes, a JWK, or a JWK set with one key. */
export type KeyFile =
  | string
  | Uint8Array
  | Readonly<Record<string, unknown>>
  // A type that is declared as an interface, such as WebCrypto's, is no `Record`.
  | { readonly kty?: string | undefined }
  | { readonly keys: readonly object[] };

/** A validated key and its curve. */
export interface ImportedKey {
  /** The object that the package exports for the curve. */
  curve: Curve;
  /** At the curve's full length. Absent if the file holds only a public key. */
  secretKey?: Bytes;
  /** Uncompressed. */
  publicKey: Bytes;
}

/** A validated key of `ed25519` or `x25519`. */
export interface ImportedOctetKey<Scheme extends Ed25519 | X25519> {
  curve: Scheme;
  /** 32 bytes. Absent if the file holds only a public key. */
  secretKey?: Bytes;
  publicKey: Bytes;
}

/** The options of `importKey`. */
export interface ImportOptions {
  /** That of an encrypted key. A string is taken as UTF-8. */
  readonly password?: string | Uint8Array | undefined;
}

/** The options of `importKeyFor`. */
export interface ImportForOptions extends ImportOptions {
  /** The file is this half of a key pair, bare: bytes, or a string of hexadecimal or else base64. */
  readonly raw?: 'public' | 'secret' | undefined;
}

/** `ed25519` or `x25519` with a secret key, a public key, or both if they match. */
export interface OctetKeyToExport extends Omit<KeyToExport, 'curve'> {
  readonly curve: Ed25519 | X25519;
}

/** A curve with a secret key, a public key in any form, or both if they match. */
export interface KeyToExport {
  readonly curve: Curve;
  readonly secretKey?: Uint8Array | undefined;
  readonly publicKey?: Uint8Array | undefined;
}

/** A structure: `pkcs8` and `sec1` hold both keys, and `spki` the public key alone. */
export type KeyType = 'pkcs8' | 'sec1' | 'spki';

/**
 * An encoding: `pem` and `openssh` are strings, `der` and `cose` bytes, and `jwk` an object. `openssh`
 * and `cose` have the public key alone.
 */
export type KeyFormat = 'pem' | 'der' | 'jwk' | 'cose' | 'openssh';

/** The options of `exportKey`. */
export interface ExportOptions {
  /** By default `pkcs8` if there is a secret key, else `spki`. A JWK has `d` unless it is `spki`. */
  readonly type?: KeyType | undefined;
  /** `pem` by default. */
  readonly format?: KeyFormat | undefined;
  /** Encrypts `pkcs8` as `pem` or `der`, by PBKDF2 with SHA-256 and 600,000 rounds, and AES-256-CBC. */
  readonly password?: string | Uint8Array | undefined;
  /** `explicit` spells the curve out. `named` by default. */
  readonly parameters?: 'named' | 'explicit' | undefined;
  /** One of the curve's OIDs, dotted. */
  readonly oid?: string | undefined;
}

/** What `explainSignature` finds. */
export interface Explanation {
  /** A sentence on why the signature does or does not verify. */
  explanation: string;
  /** Present only if `verify` accepts these very bytes with them. */
  options?: VerifyOptions;
}
