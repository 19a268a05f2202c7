//! The schemes. Each is one module, whose function `serve` carries out the operations that the
//! protocol declares for it: it decodes their arguments, computes, and encodes their results.

#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

extern crate alloc;

use curvecraft_curves as curves;
use curvecraft_field as field;
pub use curvecraft_hash as hash;
use curvecraft_protocol::{self as protocol, fault};

// What schemes share.
#[allow(missing_docs)]
pub mod asn1;
pub mod call;
pub mod dsa;
mod hashing;
mod nonce;
pub mod signature;
mod sm2_hashes;
pub mod stream;

pub mod ecdh;
pub mod ecdsa;
pub mod eddsa;
pub mod group;
pub mod keypair;
pub mod oprf;
pub mod schnorr;
pub mod setup;
pub mod sm2;
pub mod sm2_encryption;
pub mod sm2_exchange;
pub mod xdh;
