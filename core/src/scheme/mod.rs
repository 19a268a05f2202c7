//! Key generation, ECDH and signatures, on any [`Group`](crate::curves::Group).
//!
//! Functions take batches, which share their inversions. Their keys are valid: the
//! [`encoding`](crate::encoding) layer refuses all others.

pub mod ecdh;
pub mod ecdsa;
pub mod hash;
pub mod keygen;
mod nonce;
pub mod signature;
pub mod sm2;

/// How a curve signs, which also decides the range of its secret keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    /// ECDSA, as in SEC 1 and FIPS 186.
    Ecdsa,
    /// The signature scheme of GB/T 32918.2.
    Sm2,
}
