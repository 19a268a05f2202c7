//! What a binary holds. The addon has everything, and a WebAssembly module one curve and its schemes.

use crate::curves::{self, Tuned};
use crate::field::arch::Kernels;
use crate::protocol::{Numbered, Scheme};

/// The curves and the schemes that a binary links. A request for any other is `Closed`.
pub trait Contents {
    /// Its schemes.
    const SCHEMES: &[Scheme];
    /// [`curves::open`], for its curves.
    fn open(number: usize, kernels: Kernels, seed: Option<&[u8; 32]>) -> Option<Tuned>;
}

/// Every scheme, on the curves that the features of `curvecraft-curves` name.
pub struct Everything;

impl Contents for Everything {
    const SCHEMES: &[Scheme] = Scheme::ALL;

    fn open(number: usize, kernels: Kernels, seed: Option<&[u8; 32]>) -> Option<Tuned> {
        curves::open(number, kernels, seed)
    }
}
