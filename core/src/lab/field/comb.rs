//! Products of polynomials by a lookup table of one factor: López and Dahab's comb.

use super::ring::Wide;
use crate::field::Uint;
use alloc::{vec, vec::Vec};

/// The products of one factor with every polynomial of `width` bits, in `N` words each.
pub struct Comb<const N: usize> {
    /// The factor.
    pub factor: Uint,
    width: usize,
    rows: Vec<[u64; N]>,
}

impl<const N: usize> Comb<N> {
    /// The table of zero, for a `width` of 1 to 8.
    pub fn new(width: usize) -> Self {
        let (factor, rows) = (Uint::ZERO, vec![[0; N]; 1 << width]);
        Self { factor, width, rows }
    }

    /// Makes it the table of `factor`, which leaves `width` − 1 bits of the `N` words free.
    pub fn build(&mut self, factor: &Uint) {
        self.factor = *factor;
        let mut shifted: [u64; N] = factor.low_words();
        for bit in 0..self.width {
            let (known, rest) = self.rows.split_at_mut(1 << bit);
            for (row, known) in rest.iter_mut().zip(known) {
                *row = core::array::from_fn(|i| known[i] ^ shifted[i]);
            }
            shift_up(&mut shifted, 1);
        }
    }

    /// The factor times `other`, of at most `N` words.
    pub fn mul(&self, other: &Uint) -> Wide {
        let (mut wide, mask) = (Wide::default(), self.rows.len() - 1);
        for digit in (0..64usize.div_ceil(self.width)).rev() {
            shift_up(&mut wide[..2 * N], self.width);
            for i in 0..N {
                let row = &self.rows[(other.0[i] >> (digit * self.width)) as usize & mask];
                for j in 0..N {
                    wide[i + j] ^= row[j];
                }
            }
        }
        wide
    }
}

/// Multiplies by x^count, for a `count` of 1 to 63.
#[inline(always)]
fn shift_up(words: &mut [u64], count: usize) {
    let mut carry = 0;
    for word in words {
        (*word, carry) = (*word << count | carry, *word >> (64 - count));
    }
}
