//! Lanes in 256-bit registers, for CPUs without AVX-512.

mod limbs;
mod prime;

pub use prime::Fourfold;

use crate::field::{Choice, Mask};
use bytemuck::cast;
use core::arch::x86_64::*;
use core::array;
use core::ops::{BitAnd, BitOr, Not};

/// A truth value for each lane: all ones in its words, or zeros.
#[derive(Clone, Copy)]
pub struct WordMask(pub(super) __m256i);

impl WordMask {
    /// The mask whose word i is `word(i)`.
    #[inline(always)]
    pub(super) fn from_fn(word: impl Fn(usize) -> Choice) -> Self {
        Self(cast([word(0).mask(), word(1).mask(), word(2).mask(), word(3).mask()]))
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let [a, b]: [[u64; 4]; 2] = cast([self.0, other.0]);
        Self(cast(array::from_fn::<_, 4, _>(|i| join(a[i], b[i]))))
    }
}

impl Mask for WordMask {}

impl BitAnd for WordMask {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for WordMask {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Not for WordMask {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |a, _| !a)
    }
}

/// Hides where a mask came from, so that the optimiser cannot make a branch or a masked load of it.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn hidden(mut mask: __m256i) -> __m256i {
    // SAFETY: the block holds no instruction.
    unsafe { core::arch::asm!("/* {0} */", inout(ymm_reg) mask, options(pure, nomem, nostack)) };
    mask
}

/// The vector whose word i is `word(i)`.
#[inline(always)]
pub(super) fn per_word(word: impl Fn(usize) -> u32) -> __m256i {
    cast([word(0), 0, word(1), 0, word(2), 0, word(3), 0])
}

/// All ones in the words of `indices` that equal `place`.
#[inline]
#[target_feature(enable = "avx2")]
fn is_at(indices: __m256i, place: usize) -> __m256i {
    hidden(_mm256_cmpeq_epi64(indices, _mm256_set1_epi64x(place as i64)))
}

/// Each word from the entry of `table` that its secret index names, found by reading them all.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn lookup<const H: usize, const K: usize>(
    table: &[[[__m256i; H]; K]],
    indices: __m256i,
) -> [[__m256i; H]; K] {
    let mut found = [[_mm256_setzero_si256(); H]; K];
    for (place, entry) in table.iter().enumerate() {
        let is_here = is_at(indices, place);
        for (kept, &vector) in found.as_flattened_mut().iter_mut().zip(entry.as_flattened()) {
            *kept = _mm256_or_si256(*kept, _mm256_and_si256(vector, is_here));
        }
    }
    found
}

/// The same for indices that count halves of entries. `keep` gets each half twice over, which a load
/// does with no shuffle, and the mask of the words that name it.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn scan_halves<const H: usize, const K: usize>(
    table: &[[[__m256i; H]; K]],
    indices: __m256i,
    keep: impl Fn(__m256i, __m256i) -> __m256i,
) -> [[__m256i; H]; K] {
    let mut found = [[_mm256_setzero_si256(); H]; K];
    for place in 0..2 * table.len() {
        let is_here = is_at(indices, place);
        let halves: &[[__m128i; 2]] = bytemuck::cast_slice(table[place / 2].as_flattened());
        for (kept, halves) in found.as_flattened_mut().iter_mut().zip(halves) {
            let half = _mm256_broadcastsi128_si256(halves[place % 2]);
            *kept = _mm256_or_si256(*kept, keep(half, is_here));
        }
    }
    found
}
