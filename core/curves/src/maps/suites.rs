//! The suites of RFC 9380, section 8 and appendix B. A row of `curves.json` names its own.

use crate::field::Uint;
use curvecraft_hash::{Function, Hash};

/// How a message is hashed to one group.
pub struct Suite {
    /// The hash that expands the message. An extendable one has twice the bits of its security.
    pub hash: Function,
    /// The uniform bytes that make one element of the field.
    pub length: usize,
    /// The map from the field to the curve.
    pub mapping: Mapping,
}

/// A map, with its non-square Z.
pub enum Mapping {
    /// The simplified SWU map. A curve with a = 0 is reached from an isogenous one.
    Swu(i8, Option<&'static Isogenous>),
    /// Elligator 2, on the Montgomery curve.
    Elligator(i8),
    /// The element derivation of RFC 9496.
    Ristretto,
}

/// A curve y² = x³ + ax + b, from which an isogeny of degree 3 leads to the suite's.
pub struct Isogenous {
    /// The coefficient a.
    pub a: Uint,
    /// The coefficient b.
    pub b: Uint,
    /// The x of the two finite points in the isogeny's kernel.
    pub kernel: Uint,
}

/// P256_XMD:SHA-256_SSWU.
pub const P256: Suite =
    Suite { hash: Function::of(Hash::Sha256), length: 48, mapping: Mapping::Swu(-10, None) };
/// P384_XMD:SHA-384_SSWU.
pub const P384: Suite =
    Suite { hash: Function::of(Hash::Sha384), length: 72, mapping: Mapping::Swu(-12, None) };
/// P521_XMD:SHA-512_SSWU.
pub const P521: Suite =
    Suite { hash: Function::of(Hash::Sha512), length: 98, mapping: Mapping::Swu(-4, None) };
/// secp256k1_XMD:SHA-256_SSWU.
pub const SECP256K1: Suite = Suite {
    hash: Function::of(Hash::Sha256),
    length: 48,
    mapping: Mapping::Swu(
        -11,
        Some(&Isogenous {
            a: Uint::from_hex("3f8731abdd661adca08a5558f0f5d272e953d363cb6f0e5d405447c01a444533"),
            b: Uint::from_word(1771),
            kernel: Uint::from_hex(
                "89291c84de3e11f1041da6957255eed5fc964a4df050df221d6ad4ce6ab9c5a5",
            ),
        }),
    ),
};
/// edwards25519_XMD:SHA-512_ELL2.
pub const EDWARDS25519: Suite =
    Suite { hash: Function::of(Hash::Sha512), length: 48, mapping: Mapping::Elligator(2) };
/// edwards448_XOF:SHAKE256_ELL2.
pub const EDWARDS448: Suite =
    Suite { hash: Function::shake256(56), length: 84, mapping: Mapping::Elligator(-1) };
/// ristretto255_XMD:SHA-512_R255MAP.
pub const RISTRETTO255: Suite =
    Suite { hash: Function::of(Hash::Sha512), length: 32, mapping: Mapping::Ristretto };
