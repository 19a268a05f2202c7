//! Points, signatures and key files as bytes.

#[cfg(feature = "keys")]
pub mod keys;
