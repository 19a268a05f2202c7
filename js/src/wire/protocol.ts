// The numbers in requests and answers. core/src/wire/request.rs and record.rs describe them.

// Operations

/** Opens a binary curve. */
export const SEED = 0;
/** Names the kernels in use. */
export const KERNELS = 1;
/** Builds the curve's tables. */
export const BUILD_TABLES = 2;
/** Makes a key pair from random candidates. */
export const KEYGEN = 3;
/** Validates a secret key. */
export const CHECK_SECRET = 4;
/** Derives a public key. */
export const PUBLIC_KEY = 5;
/** Validates a public key and writes it again. */
export const CONVERT_KEY = 6;
/** Derives a shared secret. */
export const ECDH = 7;
/** Hashes a piece of a long message. */
export const ABSORB = 8;
/** Signs. */
export const SIGN = 9;
/** Verifies. */
export const VERIFY = 10;
/** Recovers a public key. */
export const RECOVER = 11;
/** Writes a signature in the compact format. */
export const TO_COMPACT = 12;
/** Writes a signature in DER. */
export const TO_DER = 13;
/** Builds a public key's table. */
export const PREPARE = 14;

// Flags

/** The scheme is SM2. */
export const SM2 = 1;
/** Messages are digests. */
export const PREHASHED = 2;
/** Gives or demands the low s. */
export const LOW_S = 4;
/** Gives public keys compressed. */
export const COMPRESSED = 8;
/** ECDH multiplies by the cofactor. */
export const COFACTOR = 16;
/** Each nonce also takes its item's index. */
export const NUMBERED = 32;

// Hashes and signature formats

/** The hashes, by number. */
export const HASHES = ['sha1', 'sha224', 'sha256', 'sha384', 'sha512', 'sm3'] as const;
/** The lengths of their digests. */
export const DIGEST_LENGTHS = [20, 28, 32, 48, 64, 32] as const;
/** The formats, by number. */
export const FORMATS = ['compact', 'der', 'recovered'] as const;
/** r and s at fixed width. */
export const COMPACT = 0;
/** ASN.1. */
export const DER = 1;
/** The recovery id, then r and s. */
export const RECOVERED = 2;

// Statuses: those of signatures come first, then those of public keys

/** The item has a result. */
export const OK = 0;
/** The signature is well formed and wrong. */
export const MISMATCH = 1;
/** The signature is not in its format. */
export const SIGNATURE_FORM = 2;
/** r or s is out of range. */
export const SIGNATURE_RANGE = 3;
/** The recovery id is too large. */
export const SIGNATURE_RECOVERY = 4;
/** The public key has a wrong prefix or length. */
export const KEY_FORM = 5;
/** Its hybrid prefix is at odds with its y. */
export const KEY_HYBRID = 6;
/** One of its coordinates is outside the field. */
export const KEY_UNREDUCED = 7;
/** It is off the curve. */
export const KEY_OFF_CURVE = 8;
/** Its order is not n. */
export const KEY_OUTSIDE_SUBGROUP = 9;
/** The secret key has a wrong length or is out of range. */
export const SECRET_KEY = 10;
/** A tiny curve admits no signature. */
export const NO_SIGNATURE = 11;
/** n divides the cofactor. */
export const NO_SHARED_SECRET = 12;
