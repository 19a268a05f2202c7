//! The object identifiers of algorithms and fields. Those of keys are in the table of key types.

pub use der::asn1::ObjectIdentifier as Oid;

/// RFC 5480's id-ecPublicKey.
pub const EC_PUBLIC_KEY: Oid = Oid::new_unwrap("1.2.840.10045.2.1");
/// RFC 5480's id-ecDH: the same key, meant for ECDH alone.
pub const EC_DH: Oid = Oid::new_unwrap("1.3.132.1.12");

pub const PBES2: Oid = Oid::new_unwrap("1.2.840.113549.1.5.13");
pub const PBMAC1: Oid = Oid::new_unwrap("1.2.840.113549.1.5.14");
pub const PBKDF2: Oid = Oid::new_unwrap("1.2.840.113549.1.5.12");
pub const SCRYPT: Oid = Oid::new_unwrap("1.3.6.1.4.1.11591.4.11");

pub const PRIME_FIELD: Oid = Oid::new_unwrap("1.2.840.10045.1.1");
pub const BINARY_FIELD: Oid = Oid::new_unwrap("1.2.840.10045.1.2");
pub const TRINOMIAL_BASIS: Oid = Oid::new_unwrap("1.2.840.10045.1.2.3.2");
pub const PENTANOMIAL_BASIS: Oid = Oid::new_unwrap("1.2.840.10045.1.2.3.3");

/// Algorithms that a refusal calls by name.
pub const OTHER_ALGORITHMS: [(Oid, &str); 5] = [
    (Oid::new_unwrap("1.2.840.113549.1.1.1"), "RSA"),
    (Oid::new_unwrap("1.2.840.113549.1.1.10"), "RSA-PSS"),
    (Oid::new_unwrap("1.2.840.10040.4.1"), "DSA"),
    (Oid::new_unwrap("1.2.840.113549.1.3.1"), "finite-field DH"),
    (Oid::new_unwrap("1.2.840.10046.2.1"), "finite-field DH"),
];
