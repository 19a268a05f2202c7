//! Formats that no one scheme owns.

#[cfg(feature = "keys")]
pub mod keys;
