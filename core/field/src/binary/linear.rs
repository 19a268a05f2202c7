//! Maps that are linear over GF(2), kept as the images of 1, x, x², ….
//!
//! Applying one reads every image and keeps those of the operand's ones by masking. That costs
//! about as much as thirty squarings, so it replaces the half-trace and an inversion's longest runs.

use crate::field::{Choice, unroll::unroll};
use alloc::{boxed::Box, vec::Vec};
use once_cell::race::OnceBox;

/// A linear map, built on first use.
pub struct Map(OnceBox<Vec<[u64; 2]>>);

impl Map {
    /// The images, one after the other, which `build` gives if they are not yet known.
    pub(super) fn images(&self, build: impl FnOnce() -> Vec<[u64; 2]>) -> &[[u64; 2]] {
        self.0.get_or_init(|| Box::new(build()))
    }

    /// The image of the reduced `a`.
    #[inline(always)]
    pub(super) fn apply<const H: usize>(images: &[[u64; 2]], a: &[[u64; 2]; H]) -> [[u64; 2]; H] {
        let mut sum = [[0; 2]; H];
        for (&word, images) in a.as_flattened().iter().zip(images.as_chunks::<H>().0.chunks(64)) {
            for (bit, image) in images.iter().enumerate() {
                let mask = Choice::from_bit(word >> bit & 1).mask();
                unroll!(for i in 0..H {
                    sum[i][0] ^= image[i][0] & mask;
                    sum[i][1] ^= image[i][1] & mask;
                });
            }
        }
        sum
    }
}

/// The linear maps of one field, which all its kernels share.
pub struct Maps {
    /// The half-trace.
    pub(super) half_trace: Map,
    /// Squaring (m − 1)/2, (m − 1)/4 and (m − 1)/8 times, rounded down.
    pub(super) runs: [Map; 3],
}

impl Maps {
    /// None built yet.
    #[allow(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        Self { half_trace: Map(OnceBox::new()), runs: [const { Map(OnceBox::new()) }; 3] }
    }
}
