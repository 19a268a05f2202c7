//! Pseudo-random numbers from a seed, for randomised coordinates and for testing a curve.

use crate::field::Uint;
use core::cell::Cell;
use sha2::{Digest, Sha512};

/// SHA-512 of a seed and a counter.
pub struct Draws<'a> {
    seed: &'a [u8],
    counter: Cell<u64>,
}

impl<'a> Draws<'a> {
    pub fn new(seed: &'a [u8]) -> Self {
        let counter = Cell::new(0);
        Self { seed, counter }
    }

    /// A uniform integer below a public `bound`, which is not zero.
    pub fn below(&self, bound: &Uint) -> Uint {
        let bits = bound.bits_vartime();
        loop {
            let bytes = &mut [0; Uint::BITS / 8][..bits.div_ceil(8)];
            for part in bytes.chunks_mut(64) {
                let count = self.counter.replace(self.counter.get() + 1);
                let hash = Sha512::new_with_prefix(self.seed).chain_update(count.to_le_bytes());
                part.copy_from_slice(&hash.finalize()[..part.len()]);
            }
            let draw = Uint::from_be_bytes(bytes).shr(8 * bytes.len() - bits);
            if draw.is_below(bound).declassify() {
                return draw;
            }
        }
    }
}
