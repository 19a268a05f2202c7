//! Keys, signatures and key files as bytes. What decodes is valid.

#[cfg(feature = "keys")]
pub mod keys;
pub mod point;
pub mod secret;
pub mod signature;

use crate::field::Uint;
use alloc::vec::Vec;

/// Appends `value` as `length` big-endian bytes.
pub fn push_integer(value: &Uint, length: usize, out: &mut Vec<u8>) {
    let mut bytes = [0; Uint::BITS / 8];
    value.write_be_bytes(&mut bytes[..length]);
    out.extend_from_slice(&bytes[..length]);
}
