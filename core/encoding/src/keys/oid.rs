//! The object identifiers of algorithms and fields. Those of the curves are in their table.

use super::asn1::tagged;
use alloc::vec::Vec;
use core::fmt;
use der::asn1::ObjectIdentifier;

/// The contents of an OBJECT IDENTIFIER and their length, in two words. A pattern compares those at
/// once, where one of the `der` crate's would take code for each of its 40 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Oid([u64; 2]);

impl Oid {
    /// Stands for each one of over 15 bytes, which no known algorithm or curve has.
    const LONG: Self = Self([0; 2]);

    /// The same as the crate's.
    pub const fn of(oid: &ObjectIdentifier) -> Self {
        let (contents, mut bytes) = (oid.as_bytes(), [0; 16]);
        if contents.len() >= bytes.len() {
            return Self::LONG;
        }
        bytes.split_at_mut(contents.len()).0.copy_from_slice(contents);
        bytes[15] = contents.len() as u8;
        let both = u128::from_le_bytes(bytes);
        Self([both as u64, (both >> 64) as u64])
    }

    /// A constant, from its dotted form.
    pub const fn new_unwrap(dotted: &str) -> Self {
        Self::of(&ObjectIdentifier::new_unwrap(dotted))
    }

    /// The one with this dotted form.
    pub fn parse(dotted: &str) -> Option<Self> {
        ObjectIdentifier::new(dotted).ok().as_ref().map(Self::of)
    }

    /// Its contents.
    pub fn contents(self) -> Vec<u8> {
        let bytes = (u128::from(self.0[1]) << 64 | u128::from(self.0[0])).to_le_bytes();
        bytes[..bytes[15].into()].to_vec()
    }

    /// Its DER.
    pub fn to_der(self) -> Vec<u8> {
        tagged(6, &[&self.contents()])
    }
}

impl fmt::Display for Oid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match ObjectIdentifier::from_bytes(&self.contents()) {
            Ok(oid) => oid.fmt(f),
            Err(_) => f.write_str("(a long one)"),
        }
    }
}

/// RFC 5480's id-ecPublicKey.
pub const EC_PUBLIC_KEY: Oid = Oid::new_unwrap("1.2.840.10045.2.1");
/// RFC 5480's id-ecDH: the same key, meant for ECDH alone.
pub const EC_DH: Oid = Oid::new_unwrap("1.3.132.1.12");
/// The SM2 curve, which some writers also give as the algorithm.
pub const SM2: Oid = Oid::new_unwrap("1.2.156.10197.1.301");

pub const X25519: Oid = Oid::new_unwrap("1.3.101.110");
pub const ED25519: Oid = Oid::new_unwrap("1.3.101.112");

pub const PBES2: Oid = Oid::new_unwrap("1.2.840.113549.1.5.13");
pub const PBKDF2: Oid = Oid::new_unwrap("1.2.840.113549.1.5.12");
pub const SCRYPT: Oid = Oid::new_unwrap("1.3.6.1.4.1.11591.4.11");

pub const PRIME_FIELD: Oid = Oid::new_unwrap("1.2.840.10045.1.1");
pub const BINARY_FIELD: Oid = Oid::new_unwrap("1.2.840.10045.1.2");
pub const TRINOMIAL_BASIS: Oid = Oid::new_unwrap("1.2.840.10045.1.2.3.2");
pub const PENTANOMIAL_BASIS: Oid = Oid::new_unwrap("1.2.840.10045.1.2.3.3");

/// Algorithms that a refusal calls by name.
pub const OTHER_ALGORITHMS: [(Oid, &str); 7] = [
    (Oid::new_unwrap("1.2.840.113549.1.1.1"), "RSA"),
    (Oid::new_unwrap("1.2.840.113549.1.1.10"), "RSA-PSS"),
    (Oid::new_unwrap("1.2.840.10040.4.1"), "DSA"),
    (Oid::new_unwrap("1.2.840.113549.1.3.1"), "finite-field DH"),
    (Oid::new_unwrap("1.2.840.10046.2.1"), "finite-field DH"),
    (Oid::new_unwrap("1.3.101.111"), "X448"),
    (Oid::new_unwrap("1.3.101.113"), "Ed448"),
];
