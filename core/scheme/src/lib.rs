//! The schemes. Each is one module, with an enum of its operations and a function `serve` that
//! decodes their arguments, computes, and encodes their results. The wire lists them.
//!
//! An operation's comment gives its layout: its settings, then the fields of each item, then what
//! each item's record holds. Its twin in `js/src/schemes/` writes that.

#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

extern crate alloc;

use curvecraft_curves as curves;
use curvecraft_field as field;
use curvecraft_protocol::{fault, numbered};

// What schemes share.
#[allow(missing_docs)]
pub mod asn1;
pub mod call;
pub mod dsa;
pub mod hash;
mod nonce;
pub mod signature;
pub mod stream;

pub mod ecdh;
pub mod ecdsa;
pub mod ed25519;
pub mod group;
pub mod keypair;
pub mod schnorr;
pub mod setup;
pub mod sm2;
pub mod sm2_encryption;
pub mod x25519;
