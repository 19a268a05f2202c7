// The numbers in requests and answers. core/src/wire/request.rs and record.rs describe them.

/** Operations. */
export const SEED = 0;
export const KERNELS = 1;
export const BUILD_TABLES = 2;
export const KEYGEN = 3;
export const CHECK_SECRET = 4;
export const PUBLIC_KEY = 5;
export const CONVERT_KEY = 6;
export const ECDH = 7;
export const ABSORB = 8;
export const SIGN = 9;
export const VERIFY = 10;
export const RECOVER = 11;
export const TO_COMPACT = 12;
export const TO_DER = 13;
export const PREPARE = 14;

/** Flags. */
export const SM2 = 1;
export const PREHASHED = 2;
export const LOW_S = 4;
export const COMPRESSED = 8;
export const COFACTOR = 16;
export const NUMBERED = 32;

/** Hashes, and the lengths of their digests, by number. */
export const HASHES = ['sha1', 'sha224', 'sha256', 'sha384', 'sha512', 'sm3'] as const;
export const DIGEST_LENGTHS = [20, 28, 32, 48, 64, 32] as const;

/** Signature formats, by number. */
export const FORMATS = ['compact', 'der', 'recovered'] as const;
export const COMPACT = 0;
export const DER = 1;
export const RECOVERED = 2;

/** Statuses. Those of signatures come first, then those of public keys. */
export const OK = 0;
export const MISMATCH = 1;
export const SIGNATURE_FORM = 2;
export const SIGNATURE_RANGE = 3;
export const SIGNATURE_RECOVERY = 4;
export const KEY_FORM = 5;
export const KEY_HYBRID = 6;
export const KEY_UNREDUCED = 7;
export const KEY_OFF_CURVE = 8;
export const KEY_OUTSIDE_SUBGROUP = 9;
export const SECRET_KEY = 10;
export const NO_SIGNATURE = 11;
export const NO_SHARED_SECRET = 12;
