//! Secret keys: SEC 1, section 2.3.7.

use crate::curves::Group;
use crate::field::Uint;
use crate::scheme::{Scheme, keygen};

/// The length of a secret key, or of half a compact signature, in bytes.
pub fn length(group: &dyn Group) -> usize {
    group.order().bits().div_ceil(8)
}

/// The secret key in `bytes`, which are as long as n, or as a coordinate where that is longer.
pub fn decode(group: &dyn Group, scheme: Scheme, bytes: &[u8]) -> Option<Uint> {
    let plain = length(group);
    let padded = plain.max(super::point::coordinate_length(group));
    if bytes.len() != plain && bytes.len() != padded {
        return None;
    }
    let d = Uint::from_be_bytes(bytes);
    keygen::is_secret_key(group.order(), scheme, &d).then_some(d)
}
