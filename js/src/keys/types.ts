import type { Curve } from '../api/types.js';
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

/** A curve with a secret key, a public key in any form, or both if they match. */
export interface KeyToExport {
  readonly curve: Curve;
  readonly secretKey?: Uint8Array | undefined;
  readonly publicKey?: Uint8Array | undefined;
}

/** A structure: `pkcs8` and `sec1` hold both keys, and `spki` the public key alone. */
export type KeyType = 'pkcs8' | 'sec1' | 'spki';

/** An encoding: `pem` is a string, `der` is bytes, and `jwk` is an object. */
export type KeyFormat = 'pem' | 'der' | 'jwk';

/** The options of `exportKey`. */
export interface ExportOptions {
  /** By default `pkcs8` if there is a secret key, else `spki`. A JWK has `d` unless it is `spki`. */
  readonly type?: KeyType | undefined;
  /** `pem` by default. */
  readonly format?: KeyFormat | undefined;
}
