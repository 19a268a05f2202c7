import type { Ed448, Ed25519, Schnorr, X448, X25519 } from '../api/scheme-types.js';
import type { Curve, HashName, VerifyOptions } from '../api/types.js';
import type { Bytes } from '../bytes.js';

/** What a key file can name. Tell them apart by `'sign' in curve`, `'ecdh' in curve` or `name`. */
export type FileCurve = Curve | Ed25519 | X25519 | Ed448 | X448;

/** What has keys. Those of `schnorr` are read from the files of `secp256k1`. */
export type KeyCurve = FileCurve | Schnorr;

/** Those of them that sign. */
export type SigningCurve = Extract<KeyCurve, { verify: unknown }>;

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

/** The same for EdDSA, X25519 and X448 (RFC 8037). */
export type OctetJwk = {
  kty: 'OKP';
  crv: 'Ed25519' | 'X25519' | 'Ed448' | 'X448';
  x: string;
  d?: string;
};

/** The JWK of a key on `C`. */
export type JwkOf<C extends FileCurve> = C extends Curve ? Jwk : OctetJwk;

/** The contents of a key file as text or bytes, a JWK, or a JWK set. */
export type KeyFile =
  | string
  | Uint8Array
  | Readonly<Record<string, unknown>>
  // A type that is declared as an interface, such as WebCrypto's, is no `Record`.
  | { readonly kty?: string | undefined }
  | { readonly keys: readonly object[] };

/** A validated key on `C`. */
export interface ImportedKey<C = FileCurve> {
  /** The object that the package exports for the curve. */
  curve: C;
  /** At the curve's full length. Absent if the file holds only a public key. */
  secretKey?: Bytes;
  /** Uncompressed. */
  publicKey: Bytes;
  /** The key's ID, if the file gives one as text. */
  kid?: string;
  /** The hash for ECDSA, if the file's `alg` names one. */
  hash?: HashName;
}

/** The options of `importKey`. */
export interface ImportOptions {
  /** That of an encrypted key. A string is taken as UTF-8. */
  readonly password?: string | Uint8Array | undefined;
  /** The bytes of memory that scrypt may take: 128 MiB by default, and at most 1 GiB. */
  readonly maxMemory?: number | undefined;
}

/** The options of `importKeyFor`. */
export interface ImportForOptions extends ImportOptions {
  /** The file is this half of a key pair, bare: bytes, or text that spells them. */
  readonly raw?: 'public' | 'secret' | undefined;
  /** How text spells a bare key. By default it is hexadecimal if it can be, and else base64. */
  readonly encoding?: 'hex' | 'base64' | 'base58' | undefined;
}

/** The options of `importKeySet`. */
export interface ImportSetOptions<Curves = readonly KeyCurve[]> extends ImportOptions {
  /** The curves to take. All of them by default. */
  readonly curves?: Curves | undefined;
}

/** A curve with a secret key, a public key in any form, or both if they match. */
export interface KeyToExport<C = FileCurve> {
  readonly curve: C;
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
  /** Encrypts `pkcs8` as `pem` or `der`. If it is present, it must not be empty or `undefined`. */
  readonly password?: string | Uint8Array;
  /** `explicit` spells the curve out. `named` by default. */
  readonly parameters?: 'named' | 'explicit' | undefined;
  /** One of the curve's OIDs, dotted. */
  readonly oid?: string | undefined;
}

/** What `explainSignature` finds. */
export interface Explanation<Options = VerifyOptions> {
  /** A sentence on why the signature does or does not verify. */
  explanation: string;
  /** If the signature is this key's, each mistake as a clause that names no part of the API. */
  findings?: string[];
  /** Present only if `verify` accepts these very bytes with them. */
  options?: Options;
}
