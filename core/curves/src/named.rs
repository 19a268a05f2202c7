//! The named curves: a constant for each row of `curves.json`.

use super::{Family, Params, Xy};
use crate::field::Uint;

/// A named curve.
pub struct Named {
    /// Its number in requests.
    pub number: usize,
    /// The name that the package exports it under, and its Cargo feature.
    pub name: &'static str,
    /// Its domain parameters.
    pub params: Params,
    /// Its OIDs, dotted.
    pub oids: &'static [&'static str],
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// In hexadecimal, the seed that its standard derives it from.
    pub seed: Option<&'static str>,
    /// The first byte of its generator when compressed.
    pub compressed_prefix: u8,
}

include!(concat!(env!("OUT_DIR"), "/named.rs"));
